// A cascade's first two steps: the seed and first-window papers that pass it on to the most papers.
// Neo4j charges a list to every sorted row that can see it, so `layer` must be out of scope before a sort.
CALL () {
  MATCH (paper:Paper) WHERE paper.id IN $ids
  WITH paper, COUNT { (paper)<-[:CITES]-(citing) WHERE $first[0] <= citing.year <= $first[1] } AS citers
  ORDER BY citers DESC, paper.id LIMIT $limit
  RETURN collect([citers, paper.year, paper.title, paper.id]) AS seeds
}
CALL () {
  MATCH (seed:Paper)<-[:CITES]-(paper) WHERE seed.id IN $ids AND $first[0] <= paper.year <= $first[1]
  WITH collect(DISTINCT paper) AS layer
  UNWIND layer AS paper
  MATCH (paper)<-[:CITES]-(citing)
  WHERE $second[0] <= citing.year <= $second[1] AND (citing.year > $first[1] OR NOT citing IN layer)
  WITH paper, count(*) AS citers
  ORDER BY citers DESC, paper.id LIMIT $limit
  RETURN collect([citers, paper.year, paper.title, paper.id]) AS carriers
}
RETURN seeds, carriers
