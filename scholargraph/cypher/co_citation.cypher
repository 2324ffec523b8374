// Cited together
// The works that most often share a reference list with this paper, loaded or not.
WITH null AS paper // its id or DOI; null for the most cited
CALL (paper) {
  MATCH (work:Paper) WHERE work.id = toString(paper) OR work.doi = toLower(toString(paper)) RETURN work
  UNION
  WITH * WHERE paper IS NULL
  MATCH (work:Paper) WHERE work.citations > 0
  RETURN work ORDER BY work.citations DESC LIMIT 1
}
MATCH (work)<-[:CITES]-(:Paper)-[:CITES|REFERS_TO]->(other)
WITH work, other, count(*) AS together ORDER BY together DESC, other.id LIMIT 25
RETURN work.title AS paper, coalesce(other.title, other.name) AS cited_with, other.year AS year, together,
       other.id AS id
