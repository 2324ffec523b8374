MATCH ()-[link:<type>]->()
WITH count(link) AS links WHERE links > 0
RETURN links
