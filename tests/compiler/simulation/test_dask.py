"""A real cluster on loopback, whose workers are processes of their own."""

import _thread
import shutil
import subprocess
import sys
import threading
import time

import pytest
from distributed import Client, LocalCluster

from chesslangc.simulation import Interrupted, SimulationError, simulate
from tests.compiler.simulation.variants import (
    DIVIDES_ON_CAPTURE,
    DUEL,
    ENDLESS_MOVE,
    LOTTERY,
    written,
)
from tests.support import ROOT

# Dask serves HTTP even with no dashboard, so that is held to loopback too.
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture
def cluster():
    options = {"dashboard": False, "dashboard_address": LOOPBACK["dashboard_address"]}
    with LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=options
    ) as cluster:
        yield cluster


@pytest.fixture
def start_worker(cluster, tmp_path):
    started = []

    def start_worker(name, prepare=lambda folder: None):
        folder = tmp_path / name
        folder.mkdir()
        prepare(folder)
        words = [cluster.scheduler_address, "--name", name, "--nthreads", "1", "--no-nanny"]
        words += ["--no-dashboard", *(f"--{k.replace('_', '-')}={v}" for k, v in LOOPBACK.items())]
        command = [sys.executable, "-m", "distributed.cli.dask_worker", *words]
        started.append(subprocess.Popen([*command, "--local-directory", "."], cwd=folder))
        return started[-1]

    yield start_worker
    for worker in started:
        worker.kill()
        worker.wait()


def test_learning_on_a_cluster_gives_the_local_report(cluster, start_worker, tmp_path, monkeypatch):
    path = written(tmp_path, DUEL)
    options = {"games": 4, "white": "learned", "nodes": 20, "learn_nodes": 1000}
    start_worker("only")
    expected = simulate(path, **options, jobs=1)
    monkeypatch.setenv("CHESSLANGC_CACHE", str(tmp_path / "empty"))
    assert simulate(path, **options, scheduler=cluster.scheduler_address) == expected
    assert len(list((tmp_path / "empty").rglob("*.json"))) == 1


def test_a_worker_lost_mid_run_changes_nothing(cluster, start_worker, tmp_path):
    path = written(tmp_path, LOTTERY + DIVIDES_ON_CAPTURE)
    options = {"games": 1500, "max_plies": 12}
    expected = simulate(path, **options, jobs=1).to_json()
    workers = {name: start_worker(name) for name in ("first", "second")}
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    lost_after = []

    def lose_a_busy_worker(games):
        path.unlink(missing_ok=True)  # workers need none of the user's files
        busy = [each.name for each in list(cluster.scheduler.workers.values()) if each.processing]
        if busy and games >= 20 and not lost_after:
            workers[busy[0]].kill()
            lost_after.append(games)

    report = simulate(
        path, **options, scheduler=cluster.scheduler_address, progress=lose_a_busy_worker
    )
    assert report.to_json() == expected
    assert lost_after[0] < 1000
    assert len(cluster.scheduler.workers) == 1


def test_ctrl_c_and_a_lost_scheduler(cluster, start_worker, tmp_path):
    path, address = written(tmp_path, LOTTERY), cluster.scheduler_address
    start_worker("only")

    def ctrl_c(games):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as raised:
        simulate(path, games=10**9, max_plies=1, scheduler=address, progress=ctrl_c)
    assert raised.value.report.games >= 1
    with pytest.raises(SimulationError, match="lost the Dask scheduler"):
        simulate(
            path, games=10**9, max_plies=1, scheduler=address, progress=lambda _: cluster.close()
        )


def test_an_address_that_is_none_is_an_error():
    with pytest.raises(SimulationError, match="cannot reach a Dask scheduler at 'nonsense://'"):
        simulate("chess", scheduler="nonsense://")


def without_the_package(folder):
    (folder / "chesslangc.py").write_text("raise ModuleNotFoundError(name='chesslangc')")


def with_another_release(folder):
    shutil.copytree(ROOT / "chesslangc", folder / "chesslangc")
    with (folder / "chesslangc/simulation/games.py").open("a") as file:
        file.write("game_seed = lambda seed, number: number\n")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("prepare", "fault"),
    [
        (without_the_package, "lacks the package chesslangc"),
        (with_another_release, "has another release of chesslangc"),
    ],
)
def test_an_unfit_worker_is_refused_and_lives(cluster, start_worker, prepare, fault):
    options = {"games": 2, "max_plies": 1, "scheduler": cluster.scheduler_address}
    started = []

    def join_late():
        wait_until(lambda: cluster.scheduler.tasks)
        started.append(start_worker("unfit", prepare))

    threading.Thread(target=join_late).start()
    with pytest.raises(SimulationError, match=f"^a Dask worker that joined later {fault};"):
        simulate("chess", **options)
    with pytest.raises(SimulationError, match=f"^the Dask worker at tcp://127.0.0.1:.* {fault};"):
        simulate("chess", **options)
    assert started[0].poll() is None


def test_an_unfit_scheduler_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("chesslangc.release.__name__", "chesslangc.not_in_that_release")
    with pytest.raises(SimulationError, match=r"^the Dask scheduler has another release"):
        simulate("chess", scheduler=cluster.scheduler_address)


def test_ctrl_c_frees_a_worker_that_is_inside_one_long_move(cluster, start_worker):
    start_worker("only")
    address = cluster.scheduler_address

    def ctrl_c():
        wait_until(lambda: any(each.executing for each in list(cluster.scheduler.workers.values())))
        _thread.interrupt_main()

    threading.Thread(target=ctrl_c).start()
    with pytest.raises(Interrupted):
        simulate("chess", **ENDLESS_MOVE, scheduler=address)
    assert simulate("chess", games=1, max_plies=1, scheduler=address).games == 1
