MATCH (a:Author {id: $id})-[r:AUTHORED]->(p:Paper)
RETURN p.id AS paper, p.year AS year, p.title AS title, coalesce(r.printed_name, a.name) AS name,
       r.position AS position, r.source_id AS source_id
ORDER BY year, paper
