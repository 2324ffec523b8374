// Find a name or title
// Gives the ids and exact names that the other queries take. Case and accents do not matter.
WITH 'theory' AS words // all must occur; end one with * to match its beginning
WITH reduce(plain = toLower(toString(words)), mark IN split('\\+-!():^[]"{}~?|&/,', '') | replace(plain, mark, ' ')) AS plain
WITH reduce(all = '', word IN [word IN split(plain, ' ') WHERE word <> ''] |
            all + ' +(' + word + ' /.*[.]' + replace(word, '*', '.*') + '/)') AS lucene
WHERE lucene <> '' AND EXISTS { (:Paper) }
CALL db.index.fulltext.queryNodes('scholargraph_names', lucene, {limit: 1000}) YIELD node
RETURN labels(node)[0] AS kind, coalesce(node.name, node.title) AS name, node.id AS id, node.year AS year,
       COUNT { (node)--() } AS links
ORDER BY links DESC LIMIT 25
