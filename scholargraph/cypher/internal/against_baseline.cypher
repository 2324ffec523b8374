// The best, the baseline's leaders, and an even sample of the other ranked items.
MATCH (n:<label>) WHERE n.inspiration IS NOT NULL AND n.<baseline> IS NOT NULL
WITH n ORDER BY n.inspiration DESC, n.id
WITH collect(n) AS ranked, max(n.<baseline>) AS most
UNWIND range(0, size(ranked) - 1) AS place
WITH ranked[place] AS n WHERE place < 10 OR place % (1 + size(ranked) / $limit) = 0 OR ranked[place].<baseline> = most
RETURN collect({id: n.id, caption: coalesce(n.<caption>, n.id), inspiration: n.inspiration, baseline: n.<baseline>}) AS items
