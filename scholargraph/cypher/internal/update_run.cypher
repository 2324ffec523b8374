MERGE (run:Run {id: $id})
SET run += $properties
