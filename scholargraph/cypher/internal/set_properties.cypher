// A null removes the property.
UNWIND range(0, size($ids) - 1) AS i
MATCH (n:<label> {id: $ids[i]})
SET n += $values[i]
