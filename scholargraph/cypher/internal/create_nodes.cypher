UNWIND range(0, size($ids) - 1) AS i
CREATE (n:<label> {id: $ids[i]})
SET n += $values[i]
