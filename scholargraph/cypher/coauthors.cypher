// Someone's closest co-authors
// The ten with most joint papers, each joined by the latest two of them.
WITH null AS author // an id or exact name; null for a prolific author
CALL (author) {
  MATCH (person:Author) WHERE person.id = toString(author) OR person.name = author RETURN person
  UNION
  WITH * WHERE author IS NULL
  MATCH (person:Author) WITH person LIMIT 20000
  RETURN person ORDER BY COUNT { (person)-[:AUTHORED]->() } DESC LIMIT 1
}
MATCH path = (person)-[:AUTHORED]->(paper:Paper)<-[:AUTHORED]-(other:Author)
WITH other, path ORDER BY coalesce(paper.year, 0) DESC
WITH other, collect(path) AS paths ORDER BY size(paths) DESC, other.id LIMIT 10
UNWIND paths[..2] AS path
RETURN size(paths) AS joint_papers, path
