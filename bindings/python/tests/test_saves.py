"""Snapshots, patches, recordings, copies and pickles."""

import copy
import multiprocessing
import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from pathlib import Path
from typing import Any

import pytest

from affectgraph import (
    Cast,
    Dropped,
    FileAccessError,
    InvalidFileError,
    Program,
    Recording,
    Scenario,
    World,
    models,
    save_file,
)
from support import ANN, BO, FIXTURES, GRAPHS, WOLF, bitten, world_of


def pickled(original: Any) -> Any:
    return pickle.loads(pickle.dumps(original))


def test_a_snapshot_goes_through_a_file(tmp_path: Path) -> None:
    save_file(tmp_path / "camp.snapshot", bitten().snapshot())
    data = (tmp_path / "camp.snapshot").read_bytes()
    given: bytes | bytearray | memoryview | Path | str
    for given in (tmp_path / "camp.snapshot", str(tmp_path / "camp.snapshot"), data, bytearray(data), memoryview(data)):
        world = world_of("guard")
        assert world.restore(given).is_empty
        assert world.digest() == bitten().digest()
    with pytest.raises(FileAccessError, match="folder does not exist"):
        save_file(tmp_path / "nowhere/camp.snapshot", data)
    with pytest.raises(FileNotFoundError):
        world.restore(tmp_path / "other.snapshot")


def test_a_damaged_snapshot_changes_nothing() -> None:
    world = bitten()
    data = world.snapshot()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]):
            with pytest.raises(InvalidFileError) as caught:
                world.restore(damaged)
            assert caught.value.cause
            assert caught.value.help
    assert world.snapshot() == data


def test_a_character_travels_and_ages() -> None:
    home, abroad = bitten(), world_of("guard")
    abroad.import_(home.export([ANN]))
    abroad.catch_up([ANN], 1)
    assert (abroad.characters().tolist(), abroad.ticks) == ([ANN], 0)
    assert abroad.get(ANN, "Fear") == pytest.approx(0.25, abs=0.02)
    home.skip(timedelta(hours=8))
    assert (home.ticks, home.get(ANN, "Fear"), home.memories(ANN, "Scars")) == (8 * 3600 * 4, 0, [])


def test_a_reload_reports_what_did_not_fit() -> None:
    world = bitten()
    migration = world.reload(Program.load(GRAPHS / "patched.ron"))
    assert (migration.is_empty, migration.renamed, migration.defaulted) == (False, {"Fear": "Terror"}, ("Pride",))
    assert (migration.clamped, world.get(ANN, "Terror")) == ({"Terror": 1}, 0.25)
    assert Dropped(kind="node", name="Dread") in migration.dropped
    assert "Terror" in str(migration)


def test_a_recording_plays_to_the_same_digest(tmp_path: Path) -> None:
    world = bitten()
    assert world.recent_recording() is None
    world.record()
    world.record_recent(60)
    world.step(3)
    world.send("Bite", actor=WOLF, target=BO, details={"with": WOLF})
    world.step(3)
    data, recent = world.drain_recording(), world.recent_recording()
    assert recent is not None
    save_file(tmp_path / "camp.recording", data)
    takes = [Recording.read(data).takes[0], Recording.read(recent).takes[0], Scenario.load(tmp_path / "camp.recording")]
    assert {take.play().world.digest() for take in [*takes, pickled(takes[2])]} == {world.digest()}
    assert Recording.read(data + data[20:24]).is_cut_short
    with pytest.raises(ValueError, match="its own values"):
        takes[0].play(seed=1)
    world.stop_recording()
    assert world.recent_recording() is None


@pytest.mark.parametrize("duplicate", [World.copy, copy.copy, copy.deepcopy, pickled])
def test_a_copy_goes_its_own_way_with_the_same_bits(duplicate: Callable[[World], World]) -> None:
    world = World(Program.load(FIXTURES / "mind.ron"), ticks_per_second=30, seed=5)
    world.spawn(ANN, name="Ann")
    world.send("Bite", actor=WOLF, target=ANN, details={"with": WOLF})
    world.set_longest_advance(2)
    world.advance(0.05)
    twin = duplicate(world)
    assert (twin.advance(0.02), twin.advance(1), twin.name(ANN), world.ticks) == (1, 2, "Ann", 1)
    world.advance(0.02)
    world.advance(1)
    assert twin.snapshot() == world.snapshot()


def test_casts_and_errors_are_pickled() -> None:
    cast = pickled(Cast.load(GRAPHS / "pigs.cast.ron", Program.load(GRAPHS / "pigs.ron"), ids={"Ann": ANN}))
    assert world_of("pigs").spawn_from(cast, "Ann") == ANN
    with pytest.raises(FileNotFoundError) as caught:
        Program.load("nowhere.ron")
    error = pickled(caught.value)
    assert (type(error), str(error), error.file) == (type(caught.value), str(caught.value), "nowhere.ron")


def test_scenarios_are_played_in_other_processes() -> None:
    scenarios = [Scenario.load(FIXTURES / "v1-words.scenario.ron"), models.scenario("mind_module", "teresa")]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        runs = list(pool.map(Scenario.play, scenarios))
    for there, here in zip(runs, map(Scenario.play, scenarios), strict=True):
        assert (there.world.digest(), there.expectations) == (here.world.digest(), here.expectations)
