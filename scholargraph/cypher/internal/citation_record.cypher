// An author's papers that count, each with the deciles of all its authors who have any.
MATCH (a:Author {id: $id})-[:AUTHORED]->(p:Paper)
WHERE NOT coalesce(p.retracted, false) AND NOT coalesce(p.type, '') IN $uncounted_types
RETURN a.measure_deciles AS own_deciles,
       coalesce(p.reported_citations, COUNT { (p)<-[:CITES]-() }) AS citations,
       COLLECT {
         MATCH (p)<-[:AUTHORED]-(writer:Author) WHERE writer.measure_deciles IS NOT NULL
         RETURN writer.measure_deciles
       } AS deciles
