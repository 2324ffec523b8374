// Find a name or title
// Gives the ids and exact names that the other queries take. Case and accents do not matter.
WITH 'theory' AS words // all must occur; end one with * to match its beginning
WITH reduce(plain = toLower(toString(words)), mark IN split('\\+-!():^[]"{}~?|&/,<@#', '') |
            replace(plain, mark, ' ')) AS plain
WITH [word IN split(plain, ' ') WHERE word <> ''] AS words
WHERE words <> [] AND EXISTS { (:Paper) }
// The index takes 'C.Vafa' for one word.
WITH CASE size(words) WHEN 1 THEN words[0] + ' /.*[.]' + words[0] + '/'
     ELSE reduce(all = '', word IN words | all + ' +' + word) END AS lucene
CALL db.index.fulltext.queryNodes('scholargraph_names', lucene, {limit: 1000}) YIELD node
RETURN labels(node)[0] AS kind, coalesce(node.name, node.title) AS name, node.id AS id, node.year AS year,
       COUNT { (node)--() } AS links
ORDER BY links DESC LIMIT 25
