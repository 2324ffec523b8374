// Remove computed links. One that a user made, marked as known or annotated only loses its scores.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start:<start> {id: $starts[i]})
MATCH (end:<end> {id: $ends[i]})
MATCH (start)-[link:<type>]->(end)
WITH link, link.computed IS NOT NULL
  AND all(name IN keys(link) WHERE name IN $own OR coalesce(link[name] = $at_creation[name], false)) AS untouched
WITH link, untouched, CASE WHEN untouched THEN [] WHEN link.computed THEN $own
  ELSE link.computed_properties + 'computed_properties' END AS scores
FOREACH (name IN scores | REMOVE link[name])
FOREACH (_ IN CASE WHEN untouched THEN [1] ELSE [] END | DELETE link)
