"""A game's calls. The expected values are worked out by hand from the graphs' weights."""

import dataclasses
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest

from affectgraph import (
    ArgumentError,
    Cast,
    Event,
    LabelChange,
    Outcome,
    Pick,
    Program,
    Trigger,
    Unbound,
    World,
    id_of_name,
    id_of_tags,
)
from support import ANN, BO, CY, FANG, GRAPHS, WOLF, bitten, world_of


def test_an_event_reaches_its_target_and_its_witnesses() -> None:
    world = bitten()
    assert [world.get(who, "Fear") for who in (ANN, BO)] == [0.5, 0.125]
    assert world.feelings(ANN, "Dread") == {WOLF: 0.5}
    assert world.neighbors(ANN) == {WOLF: 1}
    world.set_nearness(ANN, WOLF, 0.5)
    assert world.get(ANN, "Dread") == 0.25
    world.step(4)
    assert world.ticks == 4
    assert world.get(ANN, "Fear") == pytest.approx(0.25)


def test_a_label_change_names_its_states_and_its_event() -> None:
    world = bitten()
    (change,) = world.drain_outbox()
    assert isinstance(change, LabelChange)
    assert (change.who, change.label, change.from_state, change.to_state) == (ANN, "Pose", "Easy", "Ängstlich")
    assert change.event is not None
    assert (change.event.stimulus, change.event.actor, change.event.note) == ("Bite", WOLF, 77)
    assert change.event.details == {"force": 2, "with": FANG}
    assert world.drain_outbox() == []
    with pytest.raises(dataclasses.FrozenInstanceError):
        change.who = BO  # type: ignore[misc]


def test_a_pick_is_posted_and_can_be_read() -> None:
    world = bitten()
    world.step(4)
    (pick,) = (notice for notice in world.drain_outbox() if isinstance(notice, Pick))
    assert repr(pick) == f"Pick(tick={pick.tick}, who=1, choice='Plan', state='Flee', subject=9)"
    assert world.pick(ANN, "Plan") == pick


def test_a_refusal_is_false_and_has_its_reason() -> None:
    world = bitten()
    refused = Outcome(is_allowed=False, reason="too scared")
    assert world.allows("Boast", actor=ANN) == world.send("Boast", actor=ANN) == refused
    assert not refused
    assert world.send("Boast", actor=BO)
    assert world.send_batch([Event("Boast", actor=BO), Event("Boast", actor=ANN)]) == [
        Outcome(is_allowed=True),
        refused,
    ]


def test_a_batch_is_its_events_one_by_one() -> None:
    single, batched = bitten(), bitten()
    single.send("Bite", actor=404, target=BO, witnesses=[ANN], intensity=0.5, details={"with": 2**64 - 1}, note=3)
    event = Event("Bite", actor=404, target=BO, witnesses=[ANN], intensity=0.5, details={"with": 2**64 - 1}, note=3)
    batched.send_batch([event])
    assert batched.snapshot() == single.snapshot()
    (scar,) = batched.memories(BO, "Scars")
    assert scar.event is not None
    assert (scar.subject, scar.amount, scar.event.details["with"]) == (404, 0.5, 2**64 - 1)


def test_frames_add_up_to_ticks() -> None:
    world = World(Program.load(GRAPHS / "guard.ron"), ticks_per_second=30)
    assert {world.advance(1 / 30) for _ in range(1000)} == {1}
    assert [world.advance(timedelta(milliseconds=20)) for _ in range(5)] == [0, 1, 0, 1, 1]
    assert world.advance(np.timedelta64(10**8, "ns")) == 3
    assert world.advance(1e300) == 30
    world.set_longest_advance(3)
    assert world.advance(10) == 3
    assert World(world.program, tick_seconds=60).tick_seconds == 60


def test_tags_names_and_standings() -> None:
    world = world_of("court")
    world.spawn(ANN, archetype="Raider", standings={"Liking": {"@friend": 0.5, CY: 0.25}}, name="Ann")
    world.spawn(BO, tags=["noble"], values={"Anger": 7})
    assert (world.archetype(ANN), world.name(ANN), world.name(BO), world.get(BO, "Anger")) == ("Raider", "Ann", None, 1)
    assert (world.feeling(ANN, "Liking", BO), world.feeling(ANN, "Liking", CY)) == (-0.5, 0.25)
    assert world.state_toward(ANN, "Stance", BO) == "Foe"
    world.set_archetype(ANN, None)
    world.set_tag(BO, "friend")
    assert (world.has_tag(ANN, "orc"), world.has_tag(BO, "@friend")) == (False, True)
    world.bind("player", BO)
    assert (world.bound("player"), world.bound("king"), world.get(ANN, "Approval")) == (BO, None, 0.5)
    world.set_standing(ANN, "Liking", "@friend", None)
    assert world.get(ANN, "Approval") == 0
    world.step()
    assert [notice for notice in world.drain_outbox() if isinstance(notice, Unbound)] == [Unbound(name="king")]


def test_feelings_outlive_their_subject_until_it_is_forgotten() -> None:
    world = bitten()
    world.despawn(WOLF)
    assert (WOLF in world, ANN in world, -1 in world, "Ann" in world) == (False, True, False, False)
    assert world.feeling(ANN, "Dread", WOLF) == 0.5
    world.forget([WOLF])
    assert world.feeling(ANN, "Dread", WOLF) == 0


def test_a_trigger_is_posted() -> None:
    world = world_of("court", ANN, BO)
    world.set_neighbors(ANN, [(BO, 1)])
    world.set_feeling(ANN, "Liking", BO, -0.75)
    world.step()
    assert Trigger(tick=1, who=ANN, stimulus="Snap", subject=BO) in world.drain_outbox()
    assert world.get(ANN, "Anger") == 0.5


def test_what_is_learned_by_tags_is_under_their_id() -> None:
    text = 'Graph(format: 1, nodes: {"Taste": Sentiment(per: Tags)})'
    world = World(Program.read(text), 1)
    world.spawn(ANN)
    world.spawn_thing(5, tags=["apple", "red"])
    world.set_feeling(ANN, "Taste", 5, 0.5)
    assert world.feelings(ANN, "Taste") == {id_of_tags(["red", "apple"]): 0.5}


def test_gossip_gives_lines_records_and_reasons() -> None:
    world = world_of("village", ANN, BO)
    for who, name in {BO: "Bo", WOLF: "Rogue"}.items():
        world.set_name(who, name)
    world.set_nearness(ANN, BO, 1)
    world.send("Theft", actor=WOLF, witnesses=[ANN], details={"fence": CY})
    world.step(4)
    (line,) = (it.line for it in world.drain_outbox() if isinstance(it, Pick) and it.line)
    assert (line.text, line.key) == ("Bo, a Theft by Rogue.", "Talk/Tell/1")
    assert line.values == {"subject": BO, "record.stimulus": "Theft", "record.actor": WOLF}
    assert world.program.lines()[line.key] == "{subject}, a {record.stimulus} by {record.actor}."

    reasons = world.reasons(BO, "Opinion", toward=WOLF)
    (reason,) = reasons.reasons
    assert (reasons.value, reason.amount, reason.kind, reason.node) == (-20, -20, "record", "Crimes")
    assert reason.record is not None
    assert reason.record.event is not None
    assert reason.record.event.teller == ANN


def test_a_value_is_explained_by_its_origins() -> None:
    world = world_of("pigs", ANN, BO)
    world.watch(ANN)
    world.send("Kick", actor=BO, target=ANN, note=5)
    world.set(ANN, "Dark", 1)
    explanation = world.explain(ANN, "Unease")
    causes = [(it.origin, it.node, it.amount, it.note, it.actor) for it in explanation.causes]
    assert causes == [("signal", "Dark", 0.5, 0, None), ("event", "Kick", 0.25, 5, BO)]
    assert (explanation.value, explanation.remainder) == (0.8125, 0.0625)
    assert [it.amount for it in world.explain(ANN, "Dread", toward=BO).causes] == [0.125]
    world.unwatch(ANN)
    with pytest.raises(RuntimeError, match="not watched"):
        world.explain(ANN, "Unease")


def test_a_decision_gives_each_verdict() -> None:
    world = world_of("pigs", ANN, BO)
    world.spawn_thing(5)
    world.set_neighbors(ANN, {5: 1})
    world.set_neighbors(BO, {5: 0.5})
    world.set(BO, "Fear", 1)
    world.watch(BO)
    assert world.deliberation(BO, "Plan") is None
    world.step()
    decision = world.deliberation(BO, "Plan")
    assert decision is not None
    assert [(it.option, it.verdict, it.score, it.taken_by, it.reason) for it in decision.candidates] == [
        ("Doze", "won", 0.125, None, None),
        ("Eat", "taken", 0.375, ANN, None),
        ("Squeal", "refused", 0.25, None, "too scared"),
        ("Sulk", "unwanted", 0, None, None),
    ]
    assert decision.candidates[1].terms["Hunger"] == 0.75


def test_a_cast_spawns_under_its_ids() -> None:
    world = world_of("pigs")
    cast = Cast.load(GRAPHS / "pigs.cast.ron", world.program, ids={"Bö": BO})
    assert (cast.characters, cast.things) == (("Ann", "Bö", "Cy"), ("Apple",))
    ann, apple = world.spawn_from(cast, "Ann"), world.spawn_from(cast, "Apple")
    assert (ann, apple, cast.id_of("Bö")) == (id_of_name("Ann"), id_of_name("Apple"), BO)
    assert (world.name(ann), world.feeling(ann, "Dread", BO), world.feeling(ann, "Dread", apple)) == ("Ann", 0.5, 0.125)
    with pytest.raises(KeyError, match="Bo"):
        Cast.load(GRAPHS / "pigs.cast.ron", world.program, ids={"Bo": BO})
    with pytest.raises(ArgumentError, match="in use"):
        world.spawn_from(cast, "Ann")


def test_the_game_is_listed_for_the_editor_while_it_serves(tmp_path: Path) -> None:
    world, games = bitten(), tmp_path / "games"
    assert world.serve_editor("Camp", folder=games) is False
    (listing,) = games.iterdir()
    assert b"Camp" in listing.read_bytes()
    world.stop_serving_editor()
    assert list(games.iterdir()) == []
