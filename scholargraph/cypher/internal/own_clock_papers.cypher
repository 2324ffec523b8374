// An author's papers that stand highest in their years, on their own clocks.
MATCH (:Author {id: $id})-[:AUTHORED]->(paper:Paper)
WHERE paper.own_clock_inspiration IS NOT NULL
WITH paper ORDER BY paper.own_clock_inspiration_percentile DESC, paper.id LIMIT $limit
RETURN round(paper.own_clock_inspiration_percentile, 1) AS percentile, paper.year AS year,
       paper.title AS title, paper.id AS id
