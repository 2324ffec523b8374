// A venue over time
// Year by year: its papers, the size of their teams, and their citations from within the graph.
WITH null AS venue // its id or name; null for the largest
MATCH (place:Venue) WHERE venue IS NULL OR place.id = toString(venue) OR toLower(place.name) = toLower(toString(venue))
WITH place ORDER BY COUNT { (place)<-[:PUBLISHED_IN]-() } DESC LIMIT 1
MATCH (place)<-[:PUBLISHED_IN]-(paper:Paper)
RETURN place.name AS venue, paper.year AS year, count(*) AS papers,
       round(avg(COUNT { (paper)<-[:AUTHORED]-() }), 1) AS authors_per_paper,
       round(avg(COUNT { (paper)<-[:CITES]-() }), 1) AS citations_per_paper
ORDER BY year
