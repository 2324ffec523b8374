"""The explorer: a web app on loopback that only reads the graph."""

import io
import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import NotFound as NoSuchPage
from werkzeug.serving import BaseWSGIServer, make_server

from scholargraph.api.finding import Ambiguous, NotFound
from scholargraph.api.viewing import chapters, item_pages, list_pages
from scholargraph.api.viewing.page import Page, Visit
from scholargraph.errors import ScholargraphError, ServerError
from scholargraph.graph.schema import NODES
from scholargraph.graph.server.settings import LOOPBACK, listen
from scholargraph.graph.state import State
from scholargraph.views.cells import write_csv
from scholargraph.views.pages import STATIC, Chapter, render

if TYPE_CHECKING:
    from scholargraph.api.graph import Graph

USUAL_PORT = 7480
_RANKED = ("Author", "Paper", "Venue", "Topic", "Reference")
_MENU = {
    **{NODES[label].table.capitalize(): f"/{NODES[label].table}" for label in _RANKED},
    "Inspiration": "/inspiration",
    "Trends": "/trends",
    "Map": "/map",
    "Mentorship": "/mentorship",
    "Reliability": "/reliability",
    "Compare": "/compare",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_EVERY_ROW = 2**31 - 1


def open_server(graph: "Graph", port: int | None = None) -> BaseWSGIServer:
    """Listening, but not yet serving. Without a port: the usual one if it is free, else any."""
    graph.state()  # starts Neo4j now, so that the first page is quick
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with listen(USUAL_PORT if port is None else port) as socket:
        if port and socket.getsockname()[1] != port:
            raise ServerError(f"Port {port} is not free. Choose another, or leave --port out.")
        return make_server(LOOPBACK, 0, application(graph), threaded=True, fd=socket.fileno())


def application(graph: "Graph") -> Flask:
    app = Flask(__name__, static_folder=STATIC)
    # Otherwise a web page could point its own host name at this machine, and read the graph.
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]

    def visited(answer: Callable[[Visit], Any]) -> Any:
        graph.require_papers()
        return graph.settled(lambda state: answer(Visit(graph, state, request.args)))

    def laid_out(page: Page, notices: list[str]) -> str:
        frame: dict[str, Any] = {
            "graph": graph.name,
            "pages": _MENU,
            "here": request.path,
            "notices": notices,
        }
        return render(page.template, chapter=page.chapter, **frame, **page.context)

    def drawn(answer: Callable[[Visit], Page], visit: Visit) -> str:
        try:
            page = answer(visit)
        except Ambiguous as doubt:
            page = list_pages.listing(visit, "Which one?", doubt.items)
        return laid_out(page, visit.state.notices(visit.state.runs.values()))

    for path, answer in _pages().items():
        app.add_url_rule(path, path, partial(visited, partial(drawn, answer)))
    for label in _RANKED:
        app.add_url_rule(f"/{NODES[label].table}.csv", label, partial(visited, partial(_download, label)))

    @app.get("/suggest")
    def suggest() -> Response:
        return jsonify(visited(list_pages.suggestions) if graph.state().generation else [])

    @app.errorhandler(ScholargraphError)
    def refuse(error: ScholargraphError) -> tuple[str, int]:
        if isinstance(error, ServerError):
            title, status = "Neo4j failed", 503
        elif not graph.state().generation:
            title, status = "Nothing is loaded", 200
        else:
            title, status = (
                ("Not found", 404) if isinstance(error, NotFound) else ("That cannot be shown", 400)
            )
        return laid_out(Page(Chapter(title, str(error))), []), status

    @app.errorhandler(NoSuchPage)
    def lost(_error: NoSuchPage) -> tuple[str, int]:
        return laid_out(Page(Chapter("Not found", "There is no such page.")), []), 404

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _pages() -> dict[str, Callable[[Visit], Page]]:
    def of_report(chapter: Callable[["Graph", State], Chapter]) -> Callable[[Visit], Page]:
        return lambda visit: Page(chapter(visit.graph, visit.state))

    return {
        "/": list_pages.home,
        "/search": list_pages.found,
        "/map": list_pages.people,
        "/inspiration": of_report(chapters.inspiration),
        "/trends": of_report(chapters.topics),
        "/mentorship": of_report(chapters.mentorship),
        "/reliability": of_report(chapters.reliability),
        "/window": item_pages.window,
        "/tree": item_pages.tree,
        "/pair": item_pages.pair,
        "/circle": item_pages.circle,
        "/compare": item_pages.side_by_side,
        **{f"/{NODES[label].table}": partial(list_pages.rankings, label) for label in _RANKED},
        **{f"/{label.lower()}": partial(item_pages.overview, label) for label in NODES},
    }


def _download(label: str, visit: Visit) -> Response:
    text = io.StringIO()
    write_csv(list_pages.ranked(label, visit, _EVERY_ROW), text)
    # The mark tells Excel that the file is UTF-8.
    attached = {"Content-Disposition": f"attachment; filename={NODES[label].table}.csv"}
    return Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv", headers=attached)
