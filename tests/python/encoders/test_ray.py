"""A real cluster of two nodes on loopback, with no dashboard, reports or look-ups."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import duckdb
import pytest

from content_market.common.batches import map_batches
from content_market.common.errors import UserError

pytestmark = pytest.mark.skipif(find_spec("ray") is None, reason="the ray extra is not installed")

# The cluster shuts down when its standard input closes.
TWO_NODES = """
import sys
from ray.cluster_utils import Cluster

cluster = Cluster()
options = {"node_ip_address": "127.0.0.1", "object_store_memory": 400_000_000}
cluster.add_node(include_dashboard=False, include_log_monitor=False, no_monitor=True, **options)
second = cluster.add_node(**options)
print(cluster.address, second.all_processes["raylet"][0].process.pid, flush=True)
sys.stdin.read()
"""


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return f"127.0.0.1:{server.getsockname()[1]}"


@pytest.fixture
def cluster(monkeypatch):
    """The head's address, and the id of the process that runs the second node.

    The nodes have a home of their own, in which there is no model.
    """
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # Even with usage reports off, Ray asks cloud metadata services where it is, unless this
        # file exists, and sends one report, unless the address for it is no URL.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        environment = os.environ | {
            **dict.fromkeys(["HOME", "HF_HOME", "XDG_CACHE_HOME", "RAY_TMPDIR"], home),
            "HF_HUB_OFFLINE": "1",
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "off",
            # Listen on loopback, and look up no other address.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            # Notice a dead node in seconds.
            "RAY_health_check_period_ms": "500",
            "RAY_health_check_initial_delay_ms": "0",
        }
        with subprocess.Popen(
            [sys.executable, "-c", TWO_NODES],
            cwd=home,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as nodes:
            address, second = nodes.stdout.readline().split()
            yield address, int(second)
            import_module("ray").shutdown()


def test_a_cluster_gives_the_same_results_though_a_node_is_killed(cluster, embedded, tmp_path):
    address, second = cluster
    texts = [f"The bill passed by {votes} votes{'!' * (votes % 5)}" for votes in range(40)]
    for encoder in ("auto", "word_average"):
        _, here = embedded(texts, encoder=encoder)
        summary, there = embedded(
            texts, encoder=encoder, output=tmp_path / "ray", ray_address=address
        )
        assert summary["embedded"] == 40
        assert there == here

    def square(killed, number):
        if os.getppid() == second:
            killed.touch()
            os.kill(second, signal.SIGKILL)
            os.kill(os.getpid(), signal.SIGKILL)
        # The head holds its batch until the second node has been given one.
        deadline = time.monotonic() + 60
        while not killed.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        return number * number

    killed = tmp_path / "killed"
    squares = map_batches(partial(square, killed), range(20), ray_address=address)
    assert list(squares) == [number * number for number in range(20)]
    assert killed.exists()

    def refuse(number):
        raise UserError(f"{number} will not do")

    with pytest.raises(UserError, match=r"^On a Ray worker: 7 will not do$"):
        list(map_batches(refuse, [7], ray_address=address))


def test_a_build_on_a_cluster_gives_the_same_marts(cluster, build, demo_market, tmp_path):
    built = build(tmp_path, analyses=["market", "events", "troll_style"], ray_address=cluster[0])
    assert built.returncode == 0, built.text
    with duckdb.connect(tmp_path / "market.duckdb", read_only=True) as market:
        for mart in ("fct_posts", "dim_topics", "fct_event_posts", "fct_troll_posts"):
            query = f"from {mart} order by all"
            assert market.sql(query).fetchall() == demo_market.sql(query).fetchall()


def test_an_address_with_no_cluster_is_named():
    address = free_address()
    with pytest.raises(UserError, match=f"could not join a Ray cluster at {address}"):
        list(map_batches(abs, [1], ray_address=address))
