// Record facts about the whole graph.
MERGE (graph:Scholargraph {id: 'graph'})
SET graph.format = $format, graph += $facts
