// A paper's topics, strongest first.
MATCH (:Paper {id: $id})-[has:HAS_TOPIC]->(topic:Topic)
RETURN has.weight AS weight, topic.name AS topic, topic.id AS id
ORDER BY weight DESC, id
