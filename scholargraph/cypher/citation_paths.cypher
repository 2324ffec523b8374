// How an idea travelled from A to B
// The shortest chains of citations from one paper or author to a later one, through papers of a period.
WITH null AS earlier, // a paper's id or DOI, or an author's id or exact name; null for the most cited paper
     null AS later, // the same; null for a paper three citations on
     0 AS from_year, // the period's first year
     9999 AS to_year // and its last
CALL (earlier) {
  MATCH (a:Paper) WHERE a.id = toString(earlier) OR a.doi = toLower(toString(earlier)) RETURN a
  UNION
  MATCH (a:Author) WHERE a.id = toString(earlier) OR a.name = earlier RETURN a
  UNION
  WITH * WHERE earlier IS NULL
  MATCH (a:Paper) WHERE a.citations > 0
  RETURN a ORDER BY a.citations DESC LIMIT 1
}
CALL (later, a) {
  MATCH (b:Paper) WHERE b.id = toString(later) OR b.doi = toLower(toString(later)) RETURN b
  UNION
  MATCH (b:Author) WHERE b.id = toString(later) OR b.name = later RETURN b
  UNION
  WITH * WHERE later IS NULL
  MATCH (a)-[:AUTHORED]->{0,1}(first:Paper)<-[:CITES]-{3}(b:Paper)
  WITH first, b LIMIT 3000
  WITH * WHERE b <> first AND NOT EXISTS { (b)-[:CITES]->{1,2}(first) }
  RETURN b LIMIT 1
}
MATCH path = SHORTEST 8 (b)-[:AUTHORED]->{0,1}(:Paper)
      ((citing:Paper)-[:CITES]->(cited:Paper)
       WHERE from_year <= coalesce(cited.year, 0) AND coalesce(citing.year, 9999) <= to_year){1,8}
      (:Paper)<-[:AUTHORED]-{0,1}(a)
RETURN path
