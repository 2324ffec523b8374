// A ranking of some items only. An author or venue is in a topic, or in some years, if one of its papers is.
CALL () {
  UNWIND coalesce($among, []) AS id
  MATCH (n:<label> {id: id})
  RETURN n
  UNION ALL
  WITH * WHERE $among IS NULL
  MATCH (n:<label>) WHERE n.<by> IS NOT NULL
  RETURN n
}
WITH n WHERE n.<by> IS NOT NULL AND (NOT $complete_only OR n.complete_career)
  AND CASE WHEN $topic IS NULL AND $years IS NULL THEN true ELSE EXISTS {
    MATCH (n)-[:AUTHORED|PUBLISHED_IN*0..1]-(paper:Paper)
    WHERE ($years IS NULL OR $years[0] <= paper.year <= $years[1])
      AND ($topic IS NULL OR EXISTS { (paper)-[link:HAS_TOPIC]->(topic) WHERE topic.id = $topic AND link.weight > $threshold })
  } END
WITH n ORDER BY n.<by> DESC, -n.citations, n.id
WITH collect(n) AS ranked
RETURN [n IN ranked[..$limit] | [n.<columns>]] AS rows, size(ranked) AS ranked
