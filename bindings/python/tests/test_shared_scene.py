"""The scene of bindings/scene/README.md, and the files that released versions have stored."""

import pytest

from affectgraph import Program, Recording, Trigger, World
from support import ANN, BO, CY, FIXTURES, SCENE, WOLF

DIGEST = int((SCENE / "digest.txt").read_text(), 16)


def halfway() -> World:
    world = World(Program.load(SCENE / "mind.ron"), ticks_per_second=20, seed=7)
    world.spawn(1, archetype="Villager", values={"Nerves": 0.9})
    world.spawn(2, archetype="Villager")
    world.spawn(3, archetype="Villager")
    world.spawn_thing(10, tags=["apple"])
    for who in (1, 2, 3):
        world.set_neighbors(who, {other: 0.5 for other in (1, 2, 3) if other != who} | {10: 1})
    world.step(20)
    world.send("Shove", actor=2, target=1, witnesses=[3], details={"force": 1.5})
    world.step(40)
    world.set(3, "Darkness", 1)
    world.step(40)
    world.despawn(2)
    return world


def test_the_scene_ends_with_its_digest() -> None:
    world = halfway()
    world.step(100)
    assert world.digest() == DIGEST


def test_python_saves_the_bytes_that_rust_does() -> None:
    assert halfway().snapshot() == (SCENE / "halfway.snapshot").read_bytes()


def test_the_scene_goes_on_from_the_snapshot_of_rust() -> None:
    world = World(Program.load(SCENE / "mind.ron"), ticks_per_second=20)
    assert world.restore(SCENE / "halfway.snapshot").is_empty
    world.step(100)
    assert world.digest() == DIGEST


def assert_bitten(world: World) -> None:
    """tests/keeping/fixtures.rs works these out."""
    expected = {"Nerves": 0.75, "Fear": 0.4, "Gloom": -0.37, "Dread": 0.375, "Wounds": 2, "Body/Pain": 0.25}
    assert {node: world.get(ANN, node) for node in expected} == pytest.approx(expected, abs=1e-5)
    assert (world.state(ANN, "Face"), world.pick(ANN, "Plan").subject) == ("Pale", WOLF)


@pytest.mark.parametrize("version", [1, 2])
def test_the_files_of_each_version_open(version: int) -> None:
    program = Program.load(FIXTURES / "mind.ron")
    world = World(program, 1)
    assert world.restore(FIXTURES / f"v{version}-world.snapshot").is_empty
    assert_bitten(world)

    younger = World(program, 1)
    younger.spawn_thing(WOLF, tags=["wolf"])
    assert younger.import_((FIXTURES / f"v{version}-ann.snapshot").read_bytes()).is_empty
    assert_bitten(younger)

    (take,) = Recording.load(FIXTURES / f"v{version}-bite.recording").takes
    assert_bitten(take.play().world)


def test_the_village_opens_with_its_gossip() -> None:
    world = World(Program.load(FIXTURES / "v2-village.ron"), 1)
    world.restore(FIXTURES / "v2-village.snapshot")
    assert [world.get(who, "Approval") for who in (ANN, BO, CY)] == [-50, -30, -10]
    assert [(it.tick, it.who) for it in world.drain_outbox() if isinstance(it, Trigger)] == [
        (1, ANN),
        (1, ANN),
        (2, BO),
    ]
    teller = World(world.program, 1)
    teller.import_(FIXTURES / "v2-bo.snapshot")
    for restored in (world, teller):
        (record,) = restored.memories(BO, "Crimes")
        assert record.event is not None
        assert (record.event.teller, record.event.note) == (ANN, 99)
        assert record.event.details == {"worth": 7, "goods": (50, 51)}
