// Disruptive papers
// Those who cite them drop what they cited. A paper with few references in the graph looks disruptive by
// construction, so such papers are left out.
WITH 20 AS min_citations, // the fewest citations
     5 AS min_references // and references
MATCH (paper:Paper) WHERE paper.citations >= min_citations AND paper.disruption IS NOT NULL
  AND COUNT { (paper)-[:CITES|REFERS_TO]->() } >= min_references
RETURN paper.title AS title, paper.year AS year, round(paper.disruption, 3) AS disruption,
       paper.citations AS citations, paper.id AS id
ORDER BY disruption DESC LIMIT 25
