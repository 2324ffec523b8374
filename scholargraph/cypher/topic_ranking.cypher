// The leading authors of a topic
// Ranks them by any of their scores, which cover all their work. `top authors --topic` instead scores
// inspiration from the topic's papers alone.
WITH null AS topic, // its id, or words of its name; null for the largest
     'inspiration' AS score, // an author's property
     0.2 AS min_weight // the least share of a paper that the topic must have
MATCH (subject:Topic)
WHERE topic IS NULL OR subject.id = topic OR toLower(subject.name) CONTAINS toLower(toString(topic))
WITH subject, score, min_weight ORDER BY subject.papers DESC LIMIT 1
MATCH (subject)<-[has:HAS_TOPIC]-(:Paper)<-[:AUTHORED]-(author:Author) WHERE has.weight > min_weight
WITH subject, author, author[score] AS value, count(*) AS papers_on_topic
RETURN subject.name AS topic, author.name AS name, value AS score, papers_on_topic, author.id AS id
ORDER BY value IS NULL, value DESC, papers_on_topic DESC LIMIT 25
