// The pairs that were loaded as known, or that a user made.
MATCH (mentor:Author)-[link:MENTORED]->(mentee:Author)
WHERE link.known OR link.computed IS NULL
RETURN collect(mentor.id) AS mentor, collect(mentee.id) AS mentee
