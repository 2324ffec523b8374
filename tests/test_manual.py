"""The manual says only what works."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from string import Template

import pytest
import typer.main

import scholargraph as sg
from scholargraph.cli.app import app
from scholargraph.loaders.synthetic import write_native
from scripts import reference

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    typed = (re.split(r" [>|] ", line)[0] for line in lines if line.startswith("scholargraph "))
    return [shlex.split(line, comments=True)[1:] for line in typed]


@pytest.fixture
def exports(tmp_path, monkeypatch):
    (tmp_path / "exports").mkdir()
    write_native(tmp_path / "exports/papers.jsonl", 1500)
    monkeypatch.chdir(tmp_path)


def test_the_generated_pages_are_fresh():
    for path, text in reference.pages().items():
        assert path.read_text("utf-8") == text, "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_parses_and_every_link_leads_somewhere(page):
    for words in commands(page):
        command = typer.main.get_command(app)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context("scholargraph", words)
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_tutorial_runs(graph, exports, cli):
    people = {}
    for words in commands(ROOT / "docs/tutorial.md"):
        outcome = cli(*(Template(word).safe_substitute(people) for word in words))
        assert outcome.code == 0, (words, outcome.err)
        people = people or dict(zip(("AUTHOR", "OTHER"), graph.top("authors", limit=2)["id"], strict=True))
    assert graph.find(people["OTHER"]).id == people["AUTHOR"]
    assert Path("report.html").stat().st_size > 100_000


def test_the_python_page_runs(graph, exports, monkeypatch):
    monkeypatch.setattr(sg, "open", lambda _name: graph, raising=False)
    exec("".join(blocks(ROOT / "docs/python.md", "python")), {})
    assert graph.top("authors", by="shortlisted", limit=100)["shortlisted"].sum() == 50


def test_help_imports_nothing_heavy():
    code = "import sys, scholargraph.cli.app; print(*{'numpy', 'neo4j', 'rich', 'flask'} & {*sys.modules})"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        == "\n"
    )
