// The commonest topics among an author's or a venue's papers.
MATCH (:<label> {id: $id})-[:<type>]-(:Paper)-[has:HAS_TOPIC]->(topic:Topic)
WHERE has.weight > $threshold
WITH topic, count(*) AS papers ORDER BY papers DESC, topic.id LIMIT $limit
RETURN papers, topic.name AS topic, topic.id AS id
