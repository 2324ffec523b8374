// Around a paper
// Its authors and venue, and the most cited of the papers that it cites and that cite it.
WITH null AS paper // its id or DOI; null for the most cited
CALL (paper) {
  MATCH (work:Paper) WHERE work.id = toString(paper) OR work.doi = toLower(toString(paper)) RETURN work
  UNION
  WITH * WHERE paper IS NULL
  MATCH (work:Paper) WHERE work.citations > 0
  RETURN work ORDER BY work.citations DESC LIMIT 1
}
UNWIND COLLECT { MATCH path = (work)-[:AUTHORED|PUBLISHED_IN]-() RETURN path LIMIT 12 }
     + COLLECT { MATCH path = (work)-[:CITES|REFERS_TO]->(other) RETURN path ORDER BY coalesce(other.citations, 0) DESC LIMIT 6 }
     + COLLECT { MATCH path = (work)<-[:CITES]-(other) RETURN path ORDER BY coalesce(other.citations, 0) DESC LIMIT 6 }
     AS path
RETURN path
