// A paper's citations from within the graph by year, and how many works it cites.
MATCH (p:Paper {id: $id})
RETURN COUNT { (p)-[:CITES|REFERS_TO]->() } AS references,
       COLLECT {
         MATCH (p)<-[:CITES]-(citer:Paper)
         WITH citer.year AS year, count(*) AS citations ORDER BY year
         RETURN {year: year, citations: citations}
       } AS history
