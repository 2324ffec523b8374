MATCH (n:<label> {id: $id})
RETURN COLLECT { MATCH (author:Author)-[wrote:AUTHORED]->(n) RETURN author.name ORDER BY wrote.position LIMIT 100 } AS authors,
       head(COLLECT { MATCH (n)-[:PUBLISHED_IN]->(venue:Venue) RETURN venue.name }) AS venue,
       COLLECT { MATCH (n)-[:AFFILIATED_WITH]->(place:Institution) RETURN place.name ORDER BY place.name LIMIT 20 } AS institutions
