// One page of a label's nodes, as two lists.
UNWIND range($first, $last) AS number
MATCH (n:<label>) WHERE id(n) = number AND n.id IS NOT NULL
RETURN collect(number) AS numbers, collect([n.<names>]) AS values
