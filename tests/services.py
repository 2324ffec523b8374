"""Local stand-ins for OpenAlex, INSPIRE, SNAP and Wikipedia, with the limits that their docs state."""

import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Paper:
    number: int
    title: str = "On nothing"
    year: int = 2000
    venue: int = 1
    byline: tuple = ((1, 1),)  # (author, institution)
    cites: tuple = ()


@dataclass
class Reply:
    status: int
    body: object = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None  # the connection drops after this many bytes


@dataclass
class Seen:
    path: str
    query: dict
    headers: dict


class Mock:
    """`interfere(seen)` may return a `Reply` to send in place of the true one."""

    def __init__(self, answer):
        self.answer, self.seen, self.interfere = answer, [], lambda _seen: None

    @contextmanager
    def serving(self, monkeypatch, name):
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                mock.seen.append(seen := Seen(url.path.lstrip("/"), dict(parse_qsl(url.query)), self.headers))
                too_long = Reply(400, {"error": "Request URL too long"}) if len(self.path) > 8190 else None
                reply = too_long or mock.interfere(seen) or mock.answer(seen)
                self.send_response(reply.status)
                if not isinstance(body := reply.body, bytes):
                    body = json.dumps(body).encode()
                    self.send_header("Content-Type", "application/json")
                for header in ({"Content-Length": len(body)} | reply.headers).items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body[: reply.cut_at])

            def log_message(self, *_):
                pass

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            monkeypatch.setenv(f"SCHOLARGRAPH_{name}_URL", f"http://127.0.0.1:{server.server_port}")
            monkeypatch.setenv("no_proxy", "127.0.0.1")
            try:
                yield self
            finally:
                server.shutdown()


AUTHORS = {1: "Ada Lumberg", 2: "Bao Kelani", 3: "Bao Kelani", 4: "Zoë Ravendal"}
VENUES = {1: "Knot Letters", 2: "Knot Letters B"}
INSTITUTIONS = {1: "Torvik University", 2: "Eskdal Institute"}
ORCIDS = {"0000-0000-0000-001X": 1}


def _named(names, text):
    words = set(re.findall(r"\w+", text.lower().replace("ë", "e")))
    return [n for n, name in names.items() if words <= set(name.lower().replace("ë", "e").split())]


def openalex(papers):
    def url(letter, number):
        return f"https://openalex.org/{letter}{number}"

    def work(paper, select, most_authors=None):
        authorships = [
            {
                "author": {
                    "id": author and url("A", author),
                    "display_name": AUTHORS.get(author, f"Uri Pel{author}"),
                },
                "institutions": [
                    {"id": url("I", place), "display_name": INSTITUTIONS[place], "lineage": [url("I", place)]}
                ],
            }
            for author, place in paper.byline[:most_authors]
        ]
        whole = {
            "id": url("W", paper.number),
            "title": paper.title,
            "display_name": paper.title,
            "publication_year": paper.year,
            "type": "article",
            "primary_location": {
                "source": {"id": url("S", paper.venue), "display_name": VENUES[paper.venue]}
            },
            "authorships": authorships,
            "referenced_works": [url("W", number) for number in paper.cites],
        }
        return {name: whole.get(name) for name in select.split(",")}

    values_of = {
        "authorships.author.id": lambda paper: {f"A{author}" for author, _ in paper.byline},
        "authorships.institutions.lineage": lambda paper: {f"I{place}" for _, place in paper.byline},
        "primary_location.source.id": lambda paper: {f"S{paper.venue}"},
        "cites": lambda paper: {f"W{number}" for number in paper.cites},
    }

    def works(query):
        found = [paper for paper in papers if query.get("search.title_abstract_keywords", "") in paper.title]
        for name, value in (part.split(":") for part in query.get("filter", "").split(",") if part):
            if name == "publication_year":
                first, last = map(int, value.split("-"))
                found = [paper for paper in found if first <= paper.year <= last]
            elif len(wanted := set(value.split("|"))) > 100:
                return Reply(400, {"error": "Invalid filter", "message": "At most 100 values"})
            else:
                found = [paper for paper in found if values_of[name](paper) & wanted]
        if (size := int(query["per_page"])) > 100:
            return Reply(400, {"error": "Invalid per_page"})
        start = int(query.get("cursor", "*").lstrip("*") or 0)
        page = [work(paper, query["select"], 100) for paper in found[start : start + size]]
        cursor = f"*{start + size}" if page and "cursor" in query else None
        return Reply(200, {"meta": {"count": len(found), "next_cursor": cursor}, "results": page})

    def answer(seen):
        kind, _, key = seen.path.partition("/")
        if kind == "works" and key:
            return Reply(200, work(next(p for p in papers if p.number == int(key[1:])), seen.query["select"]))
        if kind == "works":
            return works(seen.query)
        names = {"authors": AUTHORS, "sources": VENUES, "institutions": INSTITUTIONS}[kind]
        entities = {
            n: {"id": url(kind[0].upper(), n), "display_name": names[n], "works_count": n} for n in names
        }
        if not key:
            return Reply(200, {"results": [entities[n] for n in _named(names, seen.query["search"])]})
        number = ORCIDS.get(key[6:]) if key.startswith("orcid:") else int(key[1:])
        return Reply(200, entities[number]) if number in entities else Reply(404, {"error": "Not found"})

    return Mock(answer)


def inspire(papers):
    def link(collection, number):
        return {"$ref": f"https://inspirehep.net/api/{collection}/{number}"}

    def hit(paper, fields):
        authors = [
            {
                "full_name": ", ".join(reversed(AUTHORS.get(author, f"Uri Pel{author}").split())),
                "affiliations": [{"value": INSTITUTIONS[place], "record": link("institutions", place)}],
            }
            | ({"record": link("authors", author)} if author else {})
            for author, place in paper.byline
        ]
        metadata = {
            "control_number": paper.number,
            "titles": [{"title": paper.title}],
            "earliest_date": str(paper.year),
            "document_type": ["article"],
            "publication_info": [{"journal_title": VENUES[paper.venue], "year": paper.year}],
            "authors": authors,
            "references": [{"record": link("literature", number)} for number in paper.cites],
        }
        wanted = {name.partition(".")[0] for name in fields.split(",")}
        return {"id": str(paper.number), "metadata": {k: v for k, v in metadata.items() if k in wanted}}

    values_of = {
        "authors.record.$ref:": lambda paper: {author for author, _ in paper.byline},
        "affid ": lambda paper: {place for _, place in paper.byline},
        "publication_info.journal_record.$ref:": lambda paper: {paper.venue},
        "refersto:recid:": lambda paper: set(paper.cites),
    }

    def meeting(condition, found):
        if match := re.fullmatch(r"(de |control_number:)(\d+)->(\d+)", condition):
            span = range(int(match[2]), int(match[3]) + 1)
            return [paper for paper in found if (paper.year if match[1] == "de " else paper.number) in span]
        for keyword, values in values_of.items():
            if condition.startswith(keyword):
                wanted = {int(part.removeprefix(keyword)) for part in condition.split(" or ")}
                return [paper for paper in found if values(paper) & wanted]
        return [paper for paper in found if condition.removeprefix("t ") in paper.title]

    def literature(query):
        if (size := int(query["size"])) > 1000:
            return Reply(400, {"message": "Maximum search page size of `1000` results exceeded."})
        found = papers[::-1]
        if query["q"].count("(") == query["q"].count(")"):  # else it is searched for as plain words
            for condition in query["q"].split(" and "):
                found = meeting(condition.strip("()"), found)
        return Reply(
            200, {"hits": {"total": len(found), "hits": [hit(p, query["fields"]) for p in found[:size]]}}
        )

    def answer(seen):
        kind, _, key = seen.path.partition("/")
        if kind == "literature":
            return literature(seen.query)
        if kind == "orcid":
            kind, key = "authors", ORCIDS[key]
        names, described = {
            "authors": (AUTHORS, lambda name: {"name": {"value": ", ".join(reversed(name.split()))}}),
            "journals": (VENUES, lambda name: {"short_title": name.replace(" ", ".")}),
            "institutions": (INSTITUTIONS, lambda name: {"legacy_ICN": name}),
        }[kind]
        records = {n: {"metadata": {"control_number": n} | described(name)} for n, name in names.items()}
        if key:
            return (
                Reply(200, records[int(key)])
                if int(key) in records
                else Reply(404, {"message": "PID does not exist."})
            )
        found = [1] if seen.query["q"] == 'ids.value:"A.Lumberg.1"' else _named(names, seen.query["q"])
        return Reply(200, {"hits": {"total": len(found), "hits": [records[n] for n in found]}})

    return Mock(answer)


def snap(files):
    def answer(seen):
        start = int(re.fullmatch(r"bytes=(\d+)-", seen.headers["Range"])[1])
        return Reply(206, files[seen.path][start:]) if start < len(files[seen.path]) else Reply(416, b"")

    return Mock(answer)


def wikipedia(titles_for):
    def answer(seen):
        assert (seen.path, seen.query["action"], seen.query["list"]) == ("w/api.php", "query", "search")
        titles = titles_for(seen.query["srsearch"])[: int(seen.query["srlimit"])]
        return Reply(200, {"query": {"search": [{"ns": 0, "title": title} for title in titles]}})

    return Mock(answer)
