// Each of these authors' co-authors, those with most joint papers first. A long byline is no sign of a tie.
UNWIND $ids AS id
MATCH (author:Author {id: id})
RETURN id, COLLECT {
  MATCH (author)-[:AUTHORED]->(paper:Paper) WHERE COUNT { (paper)<-[:AUTHORED]-() } <= $longest_byline
  MATCH (paper)<-[:AUTHORED]-(other:Author) WHERE other <> author
  WITH other, count(*) AS joint ORDER BY joint DESC LIMIT $limit
  RETURN [other.id, joint] ORDER BY joint DESC, other.id
} AS closest
