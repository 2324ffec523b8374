MATCH (n:<label>) WHERE n.id IN $ids
RETURN collect([n.<names>]) AS values
