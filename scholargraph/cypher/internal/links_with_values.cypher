// The links that start in one page of nodes, with a list for each property.
UNWIND range($first, $last) AS number
MATCH (start:<start>) WHERE id(start) = number
MATCH (start)-[link:<type>]->(end)
WITH collect(number) AS starts, collect(id(end)) AS ends, collect([link.<names>]) AS rows
RETURN starts, ends, [i IN range(0, $width - 1) | [row IN rows | row[i]]] AS columns
