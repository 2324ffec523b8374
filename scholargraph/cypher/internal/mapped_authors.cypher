UNWIND $ids AS id
MATCH (author:Author {id: id})
RETURN id, coalesce(author.name, id) AS name, COUNT { (author)-[:AUTHORED]->() } AS papers,
       CASE WHEN author[$score] IS :: INTEGER | FLOAT AND NOT isNaN(author[$score]) THEN author[$score] END AS score
