// High inspiration, low h-index
// People whose early work set many others moving, although the usual measure ranks them low.
WITH 5 AS max_h_index // the highest h-index to list
MATCH (author:Author) WHERE author.inspiration IS NOT NULL AND author.h_index <= max_h_index
RETURN author.name AS name, author.inspiration AS inspiration, author.inspiration_rank AS rank,
       author.h_index AS h_index, author.papers AS papers, author.id AS id
ORDER BY author.inspiration DESC LIMIT 25
