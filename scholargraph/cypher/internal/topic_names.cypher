MATCH (topic:Topic)
RETURN topic.id AS id, topic.name AS name ORDER BY name
