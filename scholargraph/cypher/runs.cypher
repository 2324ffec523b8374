// What has been computed
// Trust a score only if its run is finished. One that finished before the last load is stale.
MATCH (run:Run)
RETURN run.id AS name, run.status AS status, run.finished AS finished, run.command AS command
ORDER BY run.started
