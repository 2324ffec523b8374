// The links that start in one page of nodes, as two lists of node numbers.
UNWIND range($first, $last) AS number
MATCH (start:<start>) WHERE id(start) = number
MATCH (start)-[:<type>]->(end)
RETURN collect(number) AS starts, collect(id(end)) AS ends
