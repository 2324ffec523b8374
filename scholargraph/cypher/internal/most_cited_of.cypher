// The most cited papers that count, among an author's, a venue's, or those that cite a reference.
MATCH (:<label> {id: $id})-[:<type>]-(p:Paper)
WHERE p.citations IS NOT NULL
  AND NOT coalesce(p.retracted, false) AND NOT coalesce(p.type, '') IN $uncounted_types
WITH p ORDER BY p.citations DESC, p.id LIMIT $limit
RETURN p.citations AS citations, p.year AS year, p.title AS title, p.id AS id
