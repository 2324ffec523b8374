MATCH (paper:Paper) WHERE paper.year IS NOT NULL
RETURN paper.year AS year, count(*) AS papers ORDER BY year
