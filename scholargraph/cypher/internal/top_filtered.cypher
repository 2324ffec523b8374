// A ranking of some items only. An author or venue is in a topic, or in some years, if one of its papers is.
// One branch runs: the one that starts from the fewest nodes.
CALL () {
  WITH * WHERE $topic IS NOT NULL
  MATCH (:Topic {id: $topic})<-[link:HAS_TOPIC]-(paper)
  WHERE link.weight > $threshold AND ($years IS NULL OR $years[0] <= paper.year <= $years[1])
  MATCH (paper)-[:AUTHORED|PUBLISHED_IN*0..1]-(n:<label>)
  WHERE $among IS NULL OR n.id IN $among
  RETURN DISTINCT n
  UNION ALL
  WITH * WHERE $topic IS NULL AND $among IS NOT NULL
  UNWIND $among AS id
  MATCH (n:<label> {id: id})
  WHERE $years IS NULL OR EXISTS {
    MATCH (n)-[:AUTHORED|PUBLISHED_IN*0..1]-(paper:Paper) WHERE $years[0] <= paper.year <= $years[1]
  }
  RETURN n
  UNION ALL
  WITH * WHERE $topic IS NULL AND $among IS NULL AND $years IS NOT NULL
  MATCH (paper:Paper) WHERE $years[0] <= paper.year <= $years[1]
  WITH paper SKIP 0 // keeps the planner from starting at the other end
  MATCH (paper)-[:AUTHORED|PUBLISHED_IN*0..1]-(n:<label>)
  RETURN DISTINCT n
  UNION ALL
  WITH * WHERE $topic IS NULL AND $among IS NULL AND $years IS NULL
  MATCH (n:<label>) WHERE n.complete_career
  RETURN n
}
WITH n WHERE n.<by> IS NOT NULL AND (NOT $complete_only OR n.complete_career)
WITH n ORDER BY n.<by> DESC, -n.citations, n.id
WITH collect(n) AS ranked
RETURN [n IN ranked[..$limit] | [n.<columns>]] AS rows, size(ranked) AS ranked
