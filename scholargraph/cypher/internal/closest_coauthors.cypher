// Each of these authors' co-authors, the closest first. A joint paper is shared out among the co-authors on it.
UNWIND $ids AS id
MATCH (author:Author {id: id})
RETURN id, COLLECT {
  MATCH (author)-[:AUTHORED]->(paper:Paper)
  WITH paper, COUNT { (paper)<-[:AUTHORED]-() } AS byline WHERE byline <= $longest_byline
  MATCH (paper)<-[:AUTHORED]-(other) WHERE other <> author
  WITH other, sum(1.0 / (byline - 1)) AS strength ORDER BY strength DESC LIMIT $limit
  RETURN [other.id, round(strength, 4)] ORDER BY strength DESC, other.id
} AS closest
