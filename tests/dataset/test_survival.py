"""Kills, full disks, shards, and runs that meet in one folder."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest
from processes import contents, is_alive, start_batch, wait_until
from troubled import Troubled, attempts

from scenewright import dataset
from scenewright.dataset import Documents, Output, verify, write_dataset
from scenewright.scene import InputError

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="signals")
COUNT, WORDS = 12, ("piano", "harp", "drum")


def write(folder, count=COUNT, **options):
    assert not write_dataset(folder, Troubled(categories=WORDS), count, Output(views=0), **{"jobs": 0} | options)


def start(folder, count=COUNT, *, troubles=None, notes=None, seconds=0, **options):
    return start_batch(folder, repr(Troubled(troubles or {}, notes, WORDS, seconds)), count, **options)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("unbroken"))
    return contents(folder)


def test_killed_at_any_moment_a_run_goes_on_to_the_same_dataset(tmp_path, unbroken):
    out, notes, rng = tmp_path / "out", tmp_path / "notes", random.Random(0)
    for _ in range(3):
        before, run = len(attempts(notes)), start(out, notes=notes, jobs=2, troubles={COUNT - 1: "hang"})
        wait_until(lambda before=before: len(attempts(notes)) > before)
        time.sleep(rng.uniform(0, 0.15))
        run.kill()
        run.wait()
        assert verify(out).faults == []
    write(out)
    assert contents(out) == unbroken


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_command_even_one_that_hangs(tmp_path, stop):
    if stop == signal.SIGKILL and sys.platform != "linux":
        pytest.skip("elsewhere such a worker ends at its timeout")
    out, notes = tmp_path / "out", tmp_path / "notes"
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"  # a shell's & ignores it
    run = start(out, notes=notes, troubles={1: "hang"}, first=heed, stderr=subprocess.PIPE)
    wait_until(lambda: attempts(notes, 1) and (out / "scenes" / "000000").exists())
    with pytest.raises(InputError, match="another run is writing"):
        write(out)
    (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)  # a terminal sends Ctrl-C to all
    errors = run.communicate(timeout=60)[1]
    wait_until(lambda: not is_alive(attempts(notes, 1)[0]), 30)
    if stop != signal.SIGKILL:
        assert (run.returncode, "Traceback" in errors, "tried again" in errors) == (130, False, False)
        assert json.loads((out / "dataset.json").read_text())["done"] == [0]
        assert not list(out.glob(".*"))


def test_a_disk_that_takes_no_more_stops_the_run_and_loses_nothing(tmp_path, unbroken):
    write(tmp_path, 2)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"  # less than a plan
    run = start(tmp_path, first=limit, stderr=subprocess.PIPE)
    errors = run.communicate(timeout=120)[1]
    assert (run.returncode, "File too large" in errors, "Traceback" in errors) == (2, True, False)
    assert verify(tmp_path) == ([], 2, COUNT - 2)
    write(tmp_path)
    assert contents(tmp_path) == unbroken


def without_shards(folder):
    return {path: content for path, content in contents(folder).items() if path.parts[0] != "shards"}


def test_runs_that_overlap_in_one_folder_make_one_dataset(tmp_path, unbroken):
    runs = [start(tmp_path, shard=shard, seconds=0.05) for shard in ("0/2", "1/2", "0/3")]
    assert [run.wait(120) for run in runs] == [0, 0, 0]
    assert without_shards(tmp_path) == unbroken


def test_shards_that_are_copied_into_one_folder_make_one_dataset(tmp_path, unbroken):
    for shard in range(3):
        write(tmp_path / str(shard), shard=(shard, 3))
        shutil.copytree(tmp_path / str(shard), tmp_path / "all", dirs_exist_ok=True)
    assert verify(tmp_path / "all") == ([], COUNT, 0)
    data = dataset.open(tmp_path / "all")
    assert (len(data), set(WORDS) - set(data.classes)) == (COUNT, set())
    shutil.rmtree(tmp_path / "all" / "scenes" / "000003")
    assert "000003: is missing" in verify(tmp_path / "all").faults[0]
    write(tmp_path / "all")
    assert without_shards(tmp_path / "all") == unbroken


def test_a_shard_with_other_options_is_found_out(tmp_path):
    write(tmp_path / "one", 2, shard=(0, 2))
    write_dataset(tmp_path / "two", Troubled(), 2, Output(views=0, heat_maps=True), jobs=0, shard=(1, 2))
    shutil.copytree(tmp_path / "two", tmp_path / "one", dirs_exist_ok=True)
    assert "heat_maps was true and is now false" in verify(tmp_path / "one").faults[0]


def test_more_documents_extend_a_dataset_and_others_are_refused(tmp_path):
    first, second, third = (Troubled().scene(index).to_json() for index in range(3))
    for documents in ([first], [first, second], [first]):
        write_dataset(tmp_path, Documents(documents), len(documents), Output(views=0), jobs=0)
    assert verify(tmp_path) == ([], 2, 0)
    with pytest.raises(InputError, match="the file for scene 1 is another"):
        write_dataset(tmp_path, Documents([first, third]), 2, Output(views=0), jobs=0)


def test_a_lost_manifest_is_made_again_but_only_by_the_same_options(tmp_path, unbroken):
    write(tmp_path)
    (tmp_path / "dataset.json").unlink()
    with pytest.raises(InputError, match="other work"):
        write_dataset(tmp_path, Troubled(), 2, Output(views=0, heat_maps=True), jobs=0)
    write(tmp_path)
    assert contents(tmp_path) == unbroken
