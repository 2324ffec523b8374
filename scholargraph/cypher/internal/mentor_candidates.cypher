// For one page of authors, the co-authors with enough dated joint papers to be a mentor or a mentee.
// Each two people come once. Which is the senior is settled in arrays, where it costs far less.
UNWIND range(0, size($ids) - 1) AS place
MATCH (one:Author {id: $ids[place]})
CALL (one) {
  MATCH (one)-[:AUTHORED]->(paper)
  WHERE paper.year IS NOT NULL AND ($max_byline = 0 OR COUNT { (paper)<-[:AUTHORED]-() } <= $max_byline)
  WITH one, paper
  MATCH (paper)<-[:AUTHORED]-(other)
  WHERE id(other) < id(one)
  WITH other, count(*) AS joint_papers
  WHERE joint_papers >= $least_joint_papers
  RETURN other.id AS other
}
WITH place, other WHERE other IS NOT NULL
RETURN collect(place) AS places, collect(other) AS others
