// The leading mentors
// The sum of someone's scores as a mentor is about how many people they have mentored.
MATCH (mentor:Author) WHERE mentor.mentorship_sum > 0
WITH mentor ORDER BY mentor.mentorship_sum DESC LIMIT 25
RETURN mentor.name AS name, round(mentor.mentorship_sum, 1) AS mentorship,
       COLLECT {
         MATCH (mentor)-[link:MENTORED]->(mentee) RETURN mentee.name ORDER BY link.score DESC LIMIT 5
       } AS likeliest_mentees,
       mentor.id AS id
ORDER BY mentorship DESC
