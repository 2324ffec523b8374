// The papers that are most purely on a topic.
MATCH (:Topic {id: $id})<-[has:HAS_TOPIC]-(paper:Paper)
WHERE has.weight > $threshold
WITH has, paper ORDER BY has.weight DESC, paper.id LIMIT $limit
RETURN has.weight AS weight, paper.year AS year, paper.title AS title, paper.id AS id
