// Who wrote most on a topic.
MATCH (:Topic {id: $id})<-[has:HAS_TOPIC]-(:Paper)<-[:AUTHORED]-(author:Author)
WHERE has.weight > $threshold
WITH author, count(*) AS papers ORDER BY papers DESC, author.id LIMIT $limit
RETURN papers, author.name AS name, author.id AS id
