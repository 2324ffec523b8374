// What the graph says about itself, and its runs without their tables.
OPTIONAL MATCH (graph:Scholargraph {id: 'graph'})
RETURN properties(graph) AS graph, COLLECT {
  MATCH (run:Run) WHERE run.status IS NOT NULL AND run.versions IS NOT NULL
  RETURN run {.id, .command, .started, .finished, .changed, .generation, .uses, .writes, .notes, .parameters, .versions, .ranked}
  ORDER BY run.started
} AS runs
