// Sleeping beauties
// Papers that were ignored for years and then widely cited, with their citations year by year.
MATCH (paper:Paper) WHERE paper.citations > 0 AND paper.beauty > 0
WITH paper ORDER BY paper.beauty DESC LIMIT 25
WITH paper, [(paper)<-[:CITES]-(citing) | citing.year] AS years
WITH *, reduce(last = paper.year, year IN years | CASE WHEN year > last THEN year ELSE last END) AS last
RETURN paper.title AS title, paper.year AS year, round(paper.beauty, 1) AS beauty,
       [year IN range(paper.year, last) | size([cited IN years WHERE cited = year])] AS citations_by_year,
       paper.id AS id
ORDER BY beauty DESC
