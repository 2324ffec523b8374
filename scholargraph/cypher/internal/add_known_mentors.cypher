UNWIND $pairs AS pair
MATCH (mentor:Author {id: pair[0]})
MATCH (mentee:Author {id: pair[1]})
MERGE (mentor)-[link:MENTORED]->(mentee)
SET link.known = true
