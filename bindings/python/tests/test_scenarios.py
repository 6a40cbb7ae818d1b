"""Scenarios, their traces, and the shipped models."""

from typing import Any

import pandas as pd
import pytest

from affectgraph import ArgumentError, Error, Program, Scenario, UnknownNameError, models
from support import FIXTURES, ROOT

GRAPH = """Graph(format: 1, nodes: {
    "Nerves": Trait(value: 0), "Bite": Stimulus(), "time": Signal(), "Luck": Formula(is: "Bite * random()"),
    "Fear": Emotion(decay: HalfLife(1)), "Dread": Sentiment(decay: Never), "Mark": Emotion(decay: Never),
    "Pose": Label(by: Bands(of: "Fear", from: {"Easy": 0, "Cowering": 0.2}), states: {"Cowering": (lines: ["Help!"])}),
}, edges: [
    Push(from: "Bite", to: "Fear", weight: 0.25), Gain(from: "Nerves", to: "Fear", weight: 2),
    Push(from: "Bite", to: "Dread", weight: 0.5), Push(from: "Luck", to: "Mark", weight: 1),
])"""
STORY = """Scenario(format: 1, graph: "mind.ron", tick: 1, duration: 3, cast: {"Ann": (), "Bo": ()}, timeline: [
    Event(at: 1, stimulus: "Bite", actor: "Bo", target: "Ann"),
    Expect(at: 2, who: "Ann", node: "Fear", between: (0.1, 0.2)),
    Leave(at: 2, who: "Bo"),
])"""


@pytest.fixture
def story() -> Scenario:
    return Scenario.read(STORY, files={"mind.ron": GRAPH})


def test_a_trace_has_a_row_for_each_character_while_it_is_there(story: Scenario) -> None:
    table = pd.DataFrame(story.play(nodes=["Fear", "Pose", ("Dread", "Bo"), "time"]).trace)
    assert list(table.columns) == ["time", "character", "Fear", "Pose", "Dread toward Bo", "time (node)"]
    assert list(table.itertuples(index=False, name=None)) == [
        (0, "Ann", 0, "Easy", 0, 0),
        (0, "Bo", 0, "Easy", 0, 0),
        (1, "Ann", 0.25, "Cowering", 0.5, 0),
        (1, "Bo", 0, "Easy", 0, 0),
        (2, "Ann", 0.125, "Easy", 0.5, 0),
        (3, "Ann", 0.0625, "Easy", 0.5, 0),
    ]
    assert story.play(characters=["Ann"], every=2).trace["time"].tolist() == [0, 2, 3]


def test_a_run_tells_what_happened(story: Scenario) -> None:
    run = story.play()
    assert [(it.time, it.kind, it.text, it.said) for it in run.happenings] == [
        (1, "event", "Bite from Bo to Ann", None),
        (1, "label", "Ann's Pose is Cowering", "Help!"),
        (2, "label", "Ann's Pose is Easy", None),
        (2, "entry", "Bo leaves", None),
    ]
    assert (run.passed, run.world.get(story.id_of("Ann"), "Fear")) == (True, 0.0625)
    assert story.play(happenings=False).happenings == ()


def test_values_the_graph_and_the_seed_can_be_swapped(story: Scenario) -> None:
    nervous = story.play(values={"Ann": {"Nerves": 1}})
    (result,) = nervous.expectations
    assert (nervous.passed, result.time, result.found, result.line) == (False, 2, "0.25", 3)
    assert pd.DataFrame(nervous.expectations)["text"].tolist() == ["Ann's Fear is between 0.1 and 0.2"]
    assert story.play(program=story.program.with_weights({("Bite", "Fear"): 1})).trace["Fear"].max() == 1
    marks = [story.play(seed=seed).trace["Mark"].max() for seed in (1, 2)]
    assert marks[0] != marks[1] == story.play(seed=2, values={"Ann": {"Nerves": 1}}).trace["Mark"].max()
    assert story.play().passed


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"values": {"Anne": {"Nerves": 1}}}, '"Ann"'),
        ({"values": {"Ann": {"Nervs": 1}}}, '"Nerves"'),
        ({"values": {"Ann": {"Nerves": 7}}}, "7"),
        ({"values": {"Ann": {"Nerves": float("nan")}}}, "NaN"),
        ({"characters": ["Cy"]}, "Cy"),
        ({"nodes": [("Dread", "Cy")]}, "Cy"),
        ({"nodes": [("Fear", "Bo")]}, "Fear"),
        ({"seed": 2**32}, "seed"),
        ({"every": -1}, "from 0 up"),
        ({"program": Program.read("Graph(format: 1, nodes: {})")}, "Bite"),
    ],
)
def test_a_faulty_option_is_named(story: Scenario, options: dict[str, Any], words: str) -> None:
    with pytest.raises(Error, match=words):
        story.play(**options)


def test_a_trace_that_is_too_large_is_refused() -> None:
    endless = Scenario.read(STORY.replace("duration: 3", "duration: 9e8"), files={"mind.ron": GRAPH})
    with pytest.raises(ArgumentError, match="`every`"):
        endless.play()


@pytest.mark.parametrize("case", ["cellar", "gains", "loops", "rest", "sentiments"])
def test_a_trace_agrees_with_the_separate_implementation(case: str) -> None:
    folder = ROOT / "tests/conformance" / case
    expected = pd.read_csv(folder / "expected.csv").set_index(["time", "character"])
    every = expected.index.get_level_values("time").unique()[1]
    found = pd.DataFrame(Scenario.load(folder / "scenario.ron").play(every=every).trace).set_index(
        ["time", "character"]
    )
    pd.testing.assert_frame_equal(
        found.loc[expected.index, expected.columns],
        expected,
        check_dtype=False,
        check_index_type=False,
        atol=1e-4,
        rtol=1e-4,
    )


def test_a_scenario_is_loaded_with_its_includes_and_its_cast() -> None:
    scenario = Scenario.load(FIXTURES / "bite.scenario.ron")
    assert (scenario.characters, scenario.things) == (("Ann",), ("Wolf", "Fang"))
    assert (scenario.duration, scenario.tick_seconds, scenario.seed) == (3, 1, 7)
    assert [it.passed for it in scenario.play().expectations] == [True, True]
    assert Scenario.load(FIXTURES / "v1-words.scenario.ron").play(values={}).passed


def test_every_shipped_graph_is_in_the_package() -> None:
    folders = {path.parent.relative_to(ROOT / "graphs").as_posix() for path in (ROOT / "graphs").rglob("mind.ron")}
    assert "mind_module" in folders <= set(models.names())


@pytest.mark.parametrize("model", models.names())
def test_the_shortest_scenario_of_each_model_passes(model: str) -> None:
    scenarios = [models.scenario(model, name) for name in models.scenarios(model)]
    run = min(scenarios, key=lambda it: it.duration / it.tick_seconds).play(nodes=[])
    assert {it.passed for it in run.expectations} == {True}
    assert models.program(model).nodes() == run.world.program.nodes()


def test_a_model_is_found_by_a_loose_name() -> None:
    assert models.program("Mind Module").name == "Mind Module"
    assert models.files("guard") == models.files("recipes/guard")
    with pytest.raises(UnknownNameError) as caught:
        models.program("almma")
    assert caught.value.nearest == "alma"
    with pytest.raises(KeyError, match="teresa"):
        models.scenario("mind_module", "nothing")
