// A pair that the model finds likely stays, as a guess.
UNWIND $pairs AS pair
MATCH (:Author {id: pair[0]})-[link:MENTORED {known: true}]->(:Author {id: pair[1]})
SET link.known = false, link.computed = true
FOREACH (_ IN CASE WHEN link.score > $likely THEN [] ELSE [1] END | DELETE link)
RETURN count(*) AS removed
