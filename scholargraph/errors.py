"""Every failure that a user can mend. A message names the cause and says what to do."""


class ScholargraphError(Exception):
    """The base of all the product's errors. Commands print the message and exit with 1."""


class InputError(ScholargraphError):
    """A file or table cannot be read. The message names the file and the record."""


class UsageError(ScholargraphError):
    """An option or argument is wrong."""


class NotEnoughData(ScholargraphError):
    """The corpus cannot support an analysis. `analyse` without names skips it and gives this reason."""


class ServerError(ScholargraphError):
    """Neo4j, or a service, cannot be fetched, started, reached or logged in to."""


class GraphError(ScholargraphError):
    """The graph is in a state that does not allow the request."""


class QueryError(ScholargraphError):
    """Neo4j refused a query."""
