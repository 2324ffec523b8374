MATCH (:<label> {id: $id})-[:<type>]-(paper:Paper)
WITH DISTINCT paper ORDER BY coalesce(paper.year, 0) DESC, paper.id LIMIT $limit
RETURN paper.year AS year, paper.title AS title, paper.id AS id
