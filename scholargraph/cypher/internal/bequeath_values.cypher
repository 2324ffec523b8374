// Give the heir the user's labels and properties, and the old id.
UNWIND $rows AS row
MATCH (old:<label> {id: row.id})
MATCH (heir:<heir> {id: row.heir})
WITH heir, collect(old) AS olds
FOREACH (old IN olds |
  // Where the two disagree, the old value is kept as `name@old id`.
  FOREACH (name IN [name IN keys(old) WHERE NOT name IN $own + 'retired_ids'] |
    SET heir[CASE WHEN coalesce(heir[name] = old[name], true) THEN name ELSE name + '@' + old.id END] = old[name]
  )
  FOREACH (label IN [label IN labels(old) WHERE label <> $label] | SET heir:$(label))
  FOREACH (id IN [id IN coalesce(old.retired_ids, []) + old.id WHERE NOT id IN coalesce(heir.retired_ids, []) + heir.id] |
    SET heir.retired_ids = coalesce(heir.retired_ids, []) + id
  )
)
