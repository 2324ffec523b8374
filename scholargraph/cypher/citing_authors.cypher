// Who cites someone
// The authors of most papers that cite this person. Their own name on the list shows self-citation.
WITH null AS author // an id or exact name; null for a prolific author
CALL (author) {
  MATCH (person:Author) WHERE person.id = toString(author) OR person.name = author RETURN person
  UNION
  WITH * WHERE author IS NULL
  MATCH (person:Author) WITH person LIMIT 20000
  RETURN person ORDER BY COUNT { (person)-[:AUTHORED]->() } DESC LIMIT 1
}
MATCH (person)-[:AUTHORED]->(:Paper)<-[:CITES]-(citing:Paper)
WITH DISTINCT person, citing
MATCH (citing)<-[:AUTHORED]-(reader:Author)
WITH person, reader, count(*) AS citing_papers ORDER BY citing_papers DESC, reader.id LIMIT 25
RETURN person.name AS cited, reader.name AS name, citing_papers,
       reader = person OR EXISTS { (person)-[:AUTHORED]->()<-[:AUTHORED]-(reader) } AS self_or_coauthor,
       reader.id AS id
