import os
import socket

import pandas as pd
import pytest

import scholargraph as sg
from scholargraph import parallel
from scholargraph.errors import ServerError

distributed = pytest.importorskip("distributed")


def cluster_of(workers, processes):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
    )


def test_threads_keep_the_order_of_the_pieces():
    assert list(parallel.spread(pow, 2, range(50))) == [2**power for power in range(50)]


def test_two_worker_processes_give_the_local_scores_even_if_one_dies_midway(tmp_path):
    death = tmp_path / "death"

    class DiesOnce(distributed.WorkerPlugin):
        pieces = 0

        def transition(self, key, start, finish, **_):
            self.pieces += finish == "executing" and "work_on" in key
            if self.pieces == 2:
                try:
                    death.touch(exist_ok=False)
                except FileExistsError:
                    return
                os._exit(1)

    corpus = sg.generate(40_000, citations_per_paper=4)
    local = sg.inspiration(corpus, "papers")
    with (
        cluster_of(2, processes=True) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        address = cluster.scheduler_address
        pd.testing.assert_frame_equal(sg.inspiration(corpus, "papers", scheduler=address), local)
        client.register_plugin(DiesOnce())
        pd.testing.assert_frame_equal(sg.inspiration(corpus, "papers", scheduler=address), local)
    assert death.exists()


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(parallel, "PATIENCE", 0.3)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(ServerError, match=f"No Dask scheduler answers at {address}"):
            list(parallel.spread(pow, 2, [1], address))


def test_a_scheduler_without_workers_is_not_waited_for_forever(monkeypatch):
    monkeypatch.setattr(parallel, "PATIENCE", 2)
    with cluster_of(0, processes=False) as cluster, pytest.raises(ServerError, match="has no workers"):
        list(parallel.spread(pow, 2, [1], cluster.scheduler_address))


def test_a_worker_with_another_version_is_refused(monkeypatch):
    ours = os.getpid()
    monkeypatch.setattr(parallel, "version", lambda _name: "1.0" if os.getpid() == ours else "0.9")
    with cluster_of(1, processes=True) as cluster, pytest.raises(ServerError, match="lacks scholargraph 1"):
        list(parallel.spread(pow, 2, [1], cluster.scheduler_address))
