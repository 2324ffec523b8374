UNWIND range(0, size($starts) - 1) AS i
MATCH (start:<start> {id: $starts[i]})
MATCH (end:<end> {id: $ends[i]})
CREATE (start)-[link:<type>]->(end)
SET link += $values[i]
