// A family tree
// Mentors and mentees, over several generations. A pair that is not `known` is a guess from bylines and
// years: click its arrow for the score and the reasons.
WITH null AS author, // an id or exact name; null for the leading mentor
     2 AS generations, // up to 4
     0.8 AS min_score // of an inferred pair
CALL (author) {
  MATCH (person:Author) WHERE person.id = toString(author) OR person.name = author RETURN person
  UNION
  WITH * WHERE author IS NULL
  MATCH (person:Author) WHERE person.mentorship_sum > 0
  RETURN person ORDER BY person.mentorship_sum DESC LIMIT 1
}
CALL (person, min_score) {
  MATCH path = (person)<-[link:MENTORED WHERE coalesce(link.known, true) OR link.score >= min_score]-{1,4}()
  RETURN path
  UNION
  MATCH path = (person)-[link:MENTORED WHERE coalesce(link.known, true) OR link.score >= min_score]->{1,4}()
  RETURN path
}
WITH path WHERE length(path) <= generations
RETURN path ORDER BY length(path) LIMIT 60
