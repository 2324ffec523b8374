MATCH ()-[link:RETIRED]->()
WITH count(link) AS links WHERE links > 0
RETURN links
