// The mentors and mentees of some authors, the surest first. Guesses count only if their run finished.
UNWIND $ids AS id
MATCH (person:Author {id: id})-[link:MENTORED]-(other:Author)
WITH id, person, link, other, coalesce(link.known, false) OR link.computed IS NULL AS known
WHERE known OR ($finished AND link.score IS NOT NULL)
RETURN id AS of, CASE WHEN startNode(link) = person THEN "mentee" ELSE "mentor" END AS role,
       coalesce(other.name, other.id) AS name, other.id AS id,
       CASE WHEN known THEN "known" ELSE "inferred" END AS status,
       CASE WHEN $finished THEN link.score END AS score,
       link.joint_papers AS joint_papers, link.first_year AS first_year, link.last_year AS last_year,
       CASE WHEN $finished THEN link.reasons END AS reasons
ORDER BY known DESC, coalesce(score, 0) DESC, name, id
