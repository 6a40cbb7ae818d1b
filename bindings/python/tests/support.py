"""What the tests share. They run on the installed package, and use the graphs of the C binding's tests."""

from pathlib import Path

from affectgraph import Program, World

ROOT = Path(__file__).parents[3]
GRAPHS = ROOT / "bindings/c/tests"
FIXTURES = ROOT / "tests/fixtures"
SCENE = ROOT / "bindings/scene"
ANN, BO, CY, WOLF, FANG = 1, 2, 3, 9, 10


def world_of(graph: str, *characters: int) -> World:
    world = World(Program.load(GRAPHS / f"{graph}.ron"), ticks_per_second=4)
    for who in characters:
        world.spawn(who)
    return world


def bitten() -> World:
    """A wolf has bitten Ann with a force of 2 while Bo looked on. Her Fear is 0.5, and his 0.125."""
    world = world_of("guard", ANN, BO)
    world.spawn_thing(WOLF, tags=["wolf"])
    world.set_neighbors(ANN, {WOLF: 1})
    world.send("Bite", actor=WOLF, target=ANN, witnesses=[BO], details={"force": 2, "with": FANG}, note=77)
    return world
