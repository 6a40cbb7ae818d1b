"""Several graphs in one game."""

import copy
import pickle

import pytest

from affectgraph import ArgumentError, Event, Outcome, UnavailableError, UnknownNameError, Worlds
from support import ANN, world_of

REX = 2


def village() -> Worlds:
    worlds = Worlds({"people": world_of("people"), "dogs": world_of("dogs")})
    worlds.spawn("people", ANN, name="Ann")
    worlds.spawn("dogs", REX, archetype="Stray")
    return worlds


def test_an_event_is_felt_in_each_world_unless_one_refuses() -> None:
    worlds = village()
    assert (list(worlds), len(worlds), worlds.locate(REX)) == (["dogs", "people"], 2, worlds["dogs"])
    assert list(dict(worlds).items()) == worlds.items()
    assert worlds.send("Pet", actor=ANN, target=REX, details={"gently": 2})
    assert (worlds["people"].get(ANN, "Joy"), worlds["dogs"].feeling(REX, "Trust", ANN)) == (0.25, 0.5)
    worlds["dogs"].set(REX, "Anger", 1)
    refused = Outcome(is_allowed=False, reason="it growls", world="dogs")
    assert worlds.allows("Pet", actor=ANN, target=REX) == refused
    assert worlds.send_batch([Event("Pet", actor=ANN, target=REX)]) == [refused]
    assert worlds["people"].get(ANN, "Joy") == 0.25


def test_a_faulty_event_does_not_hold_back_the_others() -> None:
    worlds = village()
    with pytest.raises(UnknownNameError, match="were sent") as caught:
        worlds.send_batch([Event("Pet", actor=ANN), Event("Pat", actor=ANN), Event("Pet", actor=ANN)])
    assert (caught.value.index, worlds["people"].get(ANN, "Joy")) == (1, 0.5)


def test_a_choice_acts_across_worlds() -> None:
    worlds = village()
    worlds.send("Pet", actor=ANN, target=REX)
    worlds.set_neighbors(REX, {ANN: 1})
    assert worlds.step() == []
    assert worlds["people"].feeling(ANN, "Liking", REX) == 0.125
    worlds["people"].set(ANN, "Disgust", 1)
    (refusal,) = worlds.advance(0.25)
    assert (refusal.world, refusal.stimulus, refusal.actor, refusal.reason) == ("people", "Lick", REX, "not now")
    assert worlds.step(3) == [refusal] * 3


def test_subjects_are_shared() -> None:
    worlds = village()
    dogs = worlds["dogs"]
    worlds.set_archetype(ANN, "Vet")
    assert (dogs.feeling(REX, "Trust", ANN), dogs.name(ANN)) == (-0.5, "Ann")
    worlds.spawn_thing(5, tags=["bone"])
    worlds.set_tag(5, "bone", False)
    worlds.set_nearness(REX, 5, 0.5)
    worlds.bind("player", REX)
    assert (dogs.has_tag(5, "bone"), dogs.neighbors(REX), worlds["people"].bound("player")) == (False, {5: 0.5}, REX)
    worlds["people"].spawn_many([6, 7])
    worlds.share(6)
    assert dogs.things().tolist() == [ANN, 5, 6]
    worlds.share_all()
    worlds.despawn(ANN)
    worlds.forget([ANN])
    assert (dogs.things().tolist(), dogs.feeling(REX, "Trust", ANN)) == ([5, 6, 7], 0)


def test_saves_copies_and_pickles_go_on_alike() -> None:
    worlds, restored = village(), village()
    worlds.send("Pet", actor=ANN, target=REX)
    worlds.set_neighbors(REX, {ANN: 1})
    assert {name: it.is_empty for name, it in restored.restore(worlds.save()).items()} == {"dogs": True, "people": True}
    twins = [worlds, restored, copy.copy(worlds), copy.deepcopy(worlds), pickle.loads(pickle.dumps(worlds))]
    for twin in twins:
        twin.step(2)
        twin.skip(1)
    assert len({twin.digest() for twin in twins}) == 1
    assert (worlds["people"].feeling(ANN, "Liking", REX), worlds["dogs"].ticks) == (0.25, 6)


def test_a_world_is_stepped_only_with_the_others() -> None:
    worlds = village()
    dogs = worlds["dogs"]
    with pytest.raises(UnavailableError, match="through its `Worlds`"):
        dogs.step()
    with pytest.raises(ArgumentError, match="already"):
        worlds.insert("wolves", dogs)
    with pytest.raises(KeyError, match="dogs"):
        worlds["dog"]
    del worlds
    dogs.step()
    assert dogs.ticks == 1
