// What to load next
// The works that this graph's papers cite most, but that are not in it.
MATCH (work:Reference)
RETURN work.name AS reference, work.year AS year, COUNT { (work)<-[:REFERS_TO]-() } AS citations, work.id AS id
ORDER BY citations DESC, id LIMIT 25
