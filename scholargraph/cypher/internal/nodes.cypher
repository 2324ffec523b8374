// One page of a label's nodes, as a list for each property. Collecting each apart would drop the nulls.
UNWIND range($first, $last) AS number
MATCH (n:<label>) WHERE id(n) = number AND n.id IS NOT NULL
WITH collect(number) AS numbers, collect([n.<names>]) AS rows
RETURN numbers, [i IN range(0, $width - 1) | [row IN rows | row[i]]] AS columns
