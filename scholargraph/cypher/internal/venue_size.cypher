// How many papers a venue has, of any type.
RETURN COUNT { (:Venue {id: $id})<-[:PUBLISHED_IN]-() } AS papers
