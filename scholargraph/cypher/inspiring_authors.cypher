// The most inspiring authors
// The score is new authors reached per window. A wide range of ranks means that the choice of windows matters.
MATCH (author:Author) WHERE author.inspiration IS NOT NULL
RETURN author.inspiration_rank AS rank, [author.inspiration_rank_low, author.inspiration_rank_high] AS range,
       author.name AS name, author.inspiration AS inspiration, author.inspiration_reach AS reach,
       author.h_index AS h_index, author.id AS id
ORDER BY author.inspiration DESC LIMIT 25
