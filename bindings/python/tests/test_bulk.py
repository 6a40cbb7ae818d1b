"""The calls that take and give arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest

from affectgraph import ArgumentError, Error, LabelChange, Pick, World
from support import ANN, BO, FANG, WOLF, bitten, world_of

SPELLINGS: dict[str, Callable[[list[int]], Any]] = {
    "list": list,
    "iterator": iter,
    "int8": lambda it: np.array(it, np.int8),
    "uint64": lambda it: np.array(it, np.uint64),
    "big-endian": lambda it: np.array(it, ">i4"),
    "float16": lambda it: np.array(it, np.float16),
    "float64": lambda it: np.array(it, np.float64),
    "objects": lambda it: np.array(it, object),
    "strided": lambda it: np.repeat(it, 2)[::2],
    "reversed": lambda it: np.array(it[::-1])[::-1],
    "unaligned": lambda it: np.frombuffer(b"." + np.array(it, np.uint64).tobytes(), np.uint64, offset=1),
    "series": lambda it: pd.Series(it, index=[f"row {row}" for row in it]),
    "nullable": lambda it: pd.array(it, dtype="Int64"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_any_kind_of_array_is_read_alike(spelling: str) -> None:
    spell, world = SPELLINGS[spelling], world_of("guard")
    world.spawn_many(spell([3, 5, 4]), values={"Nerves": spell([0, 1, 0]), "Fear": 0.25})
    assert world.characters().tolist() == [3, 5, 4]
    assert (world.get_all("Nerves").tolist(), world.get_all("Fear").tolist()) == ([0, 1, 0], [0.25] * 3)
    world.set_all("Fear", spell([1, 0, 0]))
    assert world.state_all("Pose").tolist() == ["Ängstlich", "Easy", "Easy"]


def test_large_ids_keep_every_bit() -> None:
    ids = [1, 2**53 + 1, 2**64 - 1]
    for given in (ids, np.array(ids, np.uint64), np.array(ids, object)):
        world = world_of("guard")
        world.spawn_many(given)
        assert world.characters().tolist() == ids
        assert all(who in world for who in world.characters())


@pytest.mark.parametrize(
    "ids",
    [
        [5, -1], [5, 1.5], [5, 2**64], [5, 2.0**53], [5, float("nan")], [5, 5], [5, ANN],
        np.array([5, -1]), np.array([5, 1.5]), np.array([5, np.nan]), np.array([5, np.inf]), np.array([5, 2.0**53]),
        np.array([5, 2.0**24], np.float32), np.array([5, -1], object), np.array([[5, 6]]),
        np.ma.array([5, 6], mask=[False, True]), range(10**12), np.broadcast_to(5, 10**12),
    ],
)  # fmt: skip
def test_an_id_that_does_not_fit_spawns_nobody(ids: Any) -> None:
    world = bitten()
    with pytest.raises(ArgumentError):
        world.spawn_many(ids)
    assert world.snapshot() == bitten().snapshot()


@pytest.mark.parametrize(
    "ids", ["56", 5, {5: 1}, [True], [np.False_], np.array([True]), np.array(["5"]), np.array([5j]), [None]]
)
def test_what_is_no_list_of_ids_is_a_type_error(ids: Any) -> None:
    with pytest.raises(TypeError, match="expected"):
        bitten().spawn_many(ids)


def test_empty_arrays_do_nothing() -> None:
    world = world_of("guard")
    world.spawn_many(np.array([]))
    world.set_neighbors_batch([], np.empty((0, 8)))
    assert world.send_many("Boast", actors=[]).shape == world.get_all("Fear").shape == world.things().shape == (0,)
    assert pd.DataFrame(world.drain_columns()).shape == (0, 7)


def test_each_layout_of_neighbours_is_the_calls_one_by_one() -> None:
    single, table, ragged, flat = bitten(), bitten(), bitten(), bitten()
    single.set_neighbors(BO, {ANN: 0.25, WOLF: 0.5})
    single.set_neighbors(ANN, {BO: 0.75})
    table.set_neighbors_batch([BO, ANN], np.array([[ANN, BO], [WOLF, WOLF]]).T, np.array([[0.25, 0.5], [0.75, 0]]))
    ragged.set_neighbors_batch([BO, ANN], [np.array([ANN, WOLF]), np.array([BO])], [[0.25, 0.5], [0.75]])
    flat.set_neighbors_batch([BO, ANN], [ANN, WOLF, BO], [0.25, 0.5, 0.75], counts=[2, 1])
    assert table.digest() == ragged.digest() == flat.digest() == single.digest() != bitten().digest()
    flat.set_neighbors_batch([ANN], [[BO, WOLF]])
    assert flat.neighbors(ANN) == {BO: 1, WOLF: 1}


def test_many_events_are_the_events_one_by_one() -> None:
    single, many = bitten(), bitten()
    single.send("Bite", actor=404, target=BO, intensity=0.5, details={"force": 1.5, "with": FANG})
    single.send("Bite", actor=404, target=ANN, intensity=1, details={"force": 0.25, "with": FANG})
    many.send_many(
        "Bite", actors=404, targets=[BO, ANN], intensities=[0.5, 1], details={"force": [1.5, 0.25], "with": FANG}
    )
    assert many.snapshot() == single.snapshot()
    assert bitten().send_many("Boast", actors=np.array([ANN, BO])).tolist() == [False, True]


@pytest.mark.parametrize(
    ("call", "index"),
    [
        (lambda world: world.send_many("Boast", actors=[BO, BO], intensities=[1, np.inf]), 1),
        (lambda world: world.send_many("Boast", actors=[BO, BO], targets=[ANN]), None),
        (lambda world: world.send_many("Bite", targets=[BO], details={"wiht": 1}), None),
        (lambda world: world.spawn_many([5, 6], values={"Fear": [0, np.nan]}), 1),
        (lambda world: world.spawn_many([5, 6], values={"Fear": [0]}), None),
        (lambda world: world.spawn_many([5, 6], archetype="Nobody"), None),
        (lambda world: world.set_all("Fear", [1, np.nan]), None),
        (lambda world: world.set_all("Fear", [1, 1, 1]), None),
        (lambda world: world.set_neighbors_batch([BO, ANN], [[ANN], [404]]), 1),
        (lambda world: world.set_neighbors_batch([BO, WOLF], [[ANN], [BO]]), 1),
        (lambda world: world.set_neighbors_batch([BO, ANN], [[ANN, WOLF], [BO]], [[1], [1, 1]]), None),
        (lambda world: world.set_neighbors_batch([BO, ANN], [ANN], counts=[2**64 - 1, 2]), None),
        (lambda world: world.set_neighbors_batch([BO, ANN], [[ANN]]), None),
    ],
)
def test_a_faulty_batch_changes_nothing(call: Callable[[World], object], index: int | None) -> None:
    world = bitten()
    with pytest.raises(Error) as caught:
        call(world)
    assert caught.value.index == index
    assert world.snapshot() == bitten().snapshot()


def test_the_columns_of_notices_are_the_notices() -> None:
    world = bitten()
    world.step(8)
    rows = pd.DataFrame(world.copy().drain_columns()).itertuples(index=False, name=None)
    notices = [
        (it.tick, it.who, "label", it.label, it.to_state, False, 0)
        if isinstance(it, LabelChange)
        else (it.tick, it.who, "pick", it.choice, it.state, True, it.subject)
        for it in world.drain_outbox()
        if isinstance(it, LabelChange | Pick)
    ]
    assert list(rows) == notices
    assert [notice[4] for notice in notices] == ["Ängstlich", "Flee", "Easy"]
