// The links that start in one page of nodes, with their properties.
UNWIND range($first, $last) AS number
MATCH (start:<start>) WHERE id(start) = number
MATCH (start)-[link:<type>]->(end)
RETURN collect(number) AS starts, collect(id(end)) AS ends, collect([link.<names>]) AS values
