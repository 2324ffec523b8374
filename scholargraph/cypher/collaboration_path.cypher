// Degrees of separation
// The shortest chains of joint papers between two people.
WITH null AS author, // an id or exact name; null for a prolific author
     null AS other // the same; null for someone a few steps away
CALL (author) {
  MATCH (person:Author) WHERE person.id = toString(author) OR person.name = author RETURN person
  UNION
  WITH * WHERE author IS NULL
  MATCH (person:Author) WITH person LIMIT 20000
  RETURN person ORDER BY COUNT { (person)-[:AUTHORED]->() } DESC LIMIT 1
}
CALL (other, person) {
  MATCH (goal:Author) WHERE goal.id = toString(other) OR goal.name = other RETURN goal
  UNION
  WITH * WHERE other IS NULL
  MATCH (person)-[:AUTHORED*6]-(goal:Author)
  WITH goal LIMIT 500
  RETURN goal ORDER BY COUNT { (goal)-[:AUTHORED]->() } LIMIT 1
}
WITH * WHERE goal <> person
MATCH path = allShortestPaths((person)-[:AUTHORED*..20]-(goal))
RETURN path LIMIT 5
