import hashlib
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from scholargraph.errors import ServerError
from scholargraph.graph.server import jars

CONTENT = b"not really a jar"


@pytest.fixture
def jar(tmp_path, monkeypatch):
    """One pinned jar, an empty cache, and a mirror on loopback that has the jar."""
    pins = tmp_path / "jars.txt"
    pins.write_text(f"org.example:tool:1.0: {hashlib.sha256(CONTENT).hexdigest()}\n")
    served = tmp_path / "org/example/tool/1.0/tool-1.0.jar"
    served.parent.mkdir(parents=True)
    served.write_bytes(CONTENT)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as mirror:
        threading.Thread(target=mirror.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(jars, "PINS", pins)
        monkeypatch.setenv("SCHOLARGRAPH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("SCHOLARGRAPH_MAVEN_MIRROR", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield jars.pinned()[0], served
        mirror.shutdown()


@pytest.fixture
def go_offline(monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        yield lambda: monkeypatch.setenv(
            "SCHOLARGRAPH_MAVEN_MIRROR", f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        )


def test_a_damaged_jar_is_fetched_again(jar):
    pinned, _ = jar
    jars.ensure()
    pinned.path.write_bytes(b"bit rot")
    jars.ensure()
    assert pinned.path.read_bytes() == CONTENT


def test_a_download_that_misses_its_hash_is_not_kept(jar):
    pinned, served = jar
    served.write_bytes(b"something else")
    with pytest.raises(ServerError, match="does not match its pinned SHA-256"):
        jars.ensure()
    assert not pinned.path.exists()


def test_a_damaged_jar_without_a_network_is_named(jar, go_offline):
    pinned, _ = jar
    jars.ensure()
    pinned.path.write_bytes(b"bit rot")
    go_offline()
    with pytest.raises(ServerError, match=r"tool-1\.0\.jar is damaged.*Check the network"):
        jars.ensure()


def test_first_use_without_a_network_says_so_and_makes_no_graph(jar, go_offline, cli, native):
    go_offline()
    outcome = cli("load", native({"id": "p"}), "--graph", "offline")
    assert (outcome.code, outcome.err.count("\n")) == (1, 1)
    assert "fetched on first use" in outcome.err
    assert cli("db", "status", "--graph", "offline", "--format", "json").rows == []
