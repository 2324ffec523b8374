// Put scores on links that may be there already. On a user's link, the user's own values stay, and
// `computed_properties` lists those that an analysis added.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start:<start> {id: $starts[i]})
MATCH (end:<end> {id: $ends[i]})
MERGE (start)-[link:<type>]->(end)
  ON CREATE SET link += $at_creation
WITH link, $values[i] AS values, coalesce(link.computed_properties, []) AS ours
WITH link, values, ours,
     [name IN keys(values) WHERE link.computed OR link[name] IS NULL OR name IN ours] AS names
FOREACH (name IN names | SET link[name] = values[name])
WITH * WHERE link.computed IS NULL
SET link.computed_properties = ours + [name IN names WHERE NOT name IN ours]
