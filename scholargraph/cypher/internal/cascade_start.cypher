// A cascade's first two steps: the seed and first-window papers that pass it on to the most papers.
MATCH (seed:Paper) WHERE seed.id IN $ids
WITH collect(seed) AS seeds
WITH seeds, COLLECT {
  UNWIND seeds AS seed
  MATCH (seed)<-[:CITES]-(citing:Paper) WHERE $first[0] <= citing.year <= $first[1]
  RETURN DISTINCT citing
} AS layer
RETURN size(layer) AS first_layer,
  COLLECT {
    UNWIND seeds AS paper
    WITH paper, COUNT { (paper)<-[:CITES]-(citing:Paper) WHERE $first[0] <= citing.year <= $first[1] } AS citers
    ORDER BY citers DESC, paper.id LIMIT $limit
    RETURN [citers, paper.year, paper.title, paper.id]
  } AS seeds,
  COLLECT {
    UNWIND layer AS paper
    MATCH (paper)<-[:CITES]-(citing:Paper)
    WHERE $second[0] <= citing.year <= $second[1] AND NOT citing IN layer
    WITH paper, count(DISTINCT citing) AS citers
    ORDER BY citers DESC, paper.id LIMIT $limit
    RETURN [citers, paper.year, paper.title, paper.id]
  } AS carriers
