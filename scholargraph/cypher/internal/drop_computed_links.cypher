// The next analysis makes these anew. Those that a user marked as known or annotated stay.
UNWIND $rows AS row
MATCH (:<label> {id: row.id})-[link {computed: true}]-()
WHERE NOT coalesce(link.known, false) AND all(name IN keys(link) WHERE name IN $computed[type(link)])
DELETE link
