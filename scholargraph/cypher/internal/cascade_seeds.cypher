// An item's papers in the seed period. A paper's is itself.
MATCH (:<label> {id: $id})(()-[link:AUTHORED|PUBLISHED_IN|HAS_TOPIC]-()){0,1}(seed:Paper)
WHERE $years[0] <= seed.year <= $years[1] AND coalesce(link[0].weight, 1) > $topic_threshold
RETURN collect(DISTINCT seed.id) AS ids
