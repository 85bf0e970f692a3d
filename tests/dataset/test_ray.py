import secrets
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from processes import contents, is_alive, start_batch, wait_until
from troubled import Troubled, attempts

from scenewright.dataset import Output, write_dataset

TESTS = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def private_ray(monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system, this keeps Ray to loopback
    monkeypatch.setenv("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
    monkeypatch.setenv("PYTHONPATH", str(TESTS))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as short:  # tmp_path is too long for Ray's sockets
        monkeypatch.setenv("RAY_TMPDIR", short)
        yield


@pytest.mark.skipif(sys.platform != "linux", reason="Ray has clusters of several nodes on Linux")
def test_a_cluster_that_loses_a_node_makes_the_same_dataset(tmp_path):
    notes, gate = tmp_path / "notes", tmp_path / "gate"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, TESTS / "ray_cluster.py"], **pipes) as cluster:
        address = cluster.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        run = start_batch(tmp_path / "out", repr(Troubled({3: "wait", 4: "wait"}, notes)), 8, ray=address)
        try:
            wait_until(lambda: attempts(notes, 3) and attempts(notes, 4))  # each node is in the middle of a scene
            print("kill", file=cluster.stdin, flush=True)
            wait_until(lambda: not all(map(is_alive, attempts(notes, 3) + attempts(notes, 4))))
            gate.touch()
            assert run.wait(180) == 0
        finally:
            run.kill()
        assert len(attempts(notes)) == 9
        wait_until(lambda: not any(map(is_alive, set(attempts(notes)))))
    write_dataset(tmp_path / "here", Troubled(), 8, Output(views=0), jobs=0)
    assert contents(tmp_path / "out") == contents(tmp_path / "here")


def test_an_address_with_no_cluster_is_refused_at_once(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        run = start_batch(tmp_path / "out", "Troubled()", 1, ray=address, stderr=subprocess.PIPE)
        assert f"cannot reach a Ray cluster at {address}" in run.communicate(timeout=120)[1]
    assert (run.returncode, list(tmp_path.iterdir())) == (2, [])
