MATCH (:Author {id: $a})-[:AUTHORED]->(paper:Paper)<-[:AUTHORED]-(:Author {id: $b})
RETURN DISTINCT paper.year AS year, paper.title AS title, paper.id AS id ORDER BY year, id LIMIT $limit
