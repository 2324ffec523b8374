MATCH (:<label> {id: $id})-[:<type>]-(paper:Paper) WHERE paper.year IS NOT NULL
RETURN paper.year AS year, count(DISTINCT paper) AS papers ORDER BY year
