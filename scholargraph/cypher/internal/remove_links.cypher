// Remove loaded links. One that holds properties of the user's becomes RETIRED, and keeps them.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start:<start> {id: $starts[i]})
MATCH (end:<end> {id: $ends[i]})
MATCH (start)-[link:<type>]->(end)
FOREACH (_ IN CASE WHEN all(name IN keys(link) WHERE name IN $own) THEN [] ELSE [1] END |
  CREATE (start)-[kept:RETIRED]->(end)
  SET kept = properties(link), kept.was = type(link)
)
DELETE link
