// The product's own links are gone by now, so those that are left are the user's.
UNWIND $rows AS row
MATCH (old:<label> {id: row.id})
MATCH (heir:<heir> {id: row.heir})
CALL (old, heir) {
  MATCH (old)-[link]->(other)
  CREATE (heir)-[moved:$(type(link))]->(other)
  SET moved = properties(link)
  DELETE link
}
WITH collect([old, heir]) AS pairs
UNWIND pairs AS pair
WITH pair[0] AS old, pair[1] AS heir
CALL (old, heir) {
  MATCH (other)-[link]->(old)
  CREATE (other)-[moved:$(CASE WHEN type(link) = 'REFERS_TO' AND heir:Paper THEN 'CITES' ELSE type(link) END)]->(heir)
  SET moved = properties(link)
  DELETE link
}
DELETE old
