// Papers with the same references
// Bibliographic coupling finds related work, even if it is too new to be cited. Similarity is the cosine of
// the two reference lists.
WITH null AS paper // its id or DOI; null for the most cited
CALL (paper) {
  MATCH (work:Paper) WHERE work.id = toString(paper) OR work.doi = toLower(toString(paper)) RETURN work
  UNION
  WITH * WHERE paper IS NULL
  MATCH (work:Paper) WHERE work.citations > 0
  RETURN work ORDER BY work.citations DESC LIMIT 1
}
MATCH (work)-[:CITES|REFERS_TO]->()<-[:CITES|REFERS_TO]-(other:Paper) WHERE other <> work
WITH work, other, count(*) AS shared
WITH *, COUNT { (work)-[:CITES|REFERS_TO]->() } * COUNT { (other)-[:CITES|REFERS_TO]->() } AS product
RETURN work.title AS paper, other.title AS related, other.year AS year, shared,
       round(shared / sqrt(product), 3) AS similarity, other.id AS id
ORDER BY similarity DESC, id LIMIT 25
