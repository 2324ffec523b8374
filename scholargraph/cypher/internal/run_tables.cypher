MATCH (run:Run {id: $id})
RETURN run.tables AS tables
