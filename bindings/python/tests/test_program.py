"""Reading graphs, and what they have."""

import time
from pathlib import Path

import pytest

from affectgraph import (
    ArgumentError,
    Condition,
    Detail,
    Edge,
    FileAccessError,
    InvalidFileError,
    Program,
    Reloader,
    World,
)
from support import ANN, BO, FIXTURES, GRAPHS

BROKEN = 'Graph(format: 1,\n  nodes: {"Fear": Emotion()},\n  edges: [Push(from: "Faer", to: "Fear", weight: 1)])'


def test_the_catalogue() -> None:
    program = Program.load(GRAPHS / "guard.ron")
    assert [node.name for node in program.nodes()] == ["Nerves", "Hurt", "Dread", "Scars", "Fear", "Pose", "Plan"]
    nerves, style = program.node("Nerves"), program.node("Pose").styles["Ängstlich"]
    assert (nerves.kind, nerves.range, nerves.value, nerves.is_settable) == ("Trait", (0, 1), 0.5, True)
    assert (style.color, style.meta, program.node("Fear").meta) == (
        (16, 32, 48),
        {"clip": "cower"},
        {"icon": "fear.png"},
    )
    assert program.states("Pose") == ("Easy", "Ängstlich")
    bite, boast = program.stimuli()
    assert bite.details == {"force": Detail(kind="Number", default=1), "with": Detail(kind="Subject")}
    assert boast.requires == program.stimulus("Boast").requires == (Condition(that="Fear < 0.3", reason="too scared"),)
    assert program.edges()[1] == Edge(index=1, kind="Push", source="Bite", target="Fear", weight=0.125, on="Witness")
    court = Program.load(str(GRAPHS / "court.ron"))
    (raider,) = court.archetypes()
    assert (court.named, raider.tags, raider.standings) == (("player", "king"), ("orc",), {"Liking": {"@noble": -0.5}})


def test_a_fault_has_its_place_and_its_cause(tmp_path: Path) -> None:
    path = tmp_path / "broken.ron"
    path.write_text(BROKEN)
    with pytest.raises(ValueError, match=r"broken.ron:3:22") as caught:
        Program.load(path)
    error = caught.value
    assert isinstance(error, InvalidFileError)
    assert (error.file, error.line, error.column) == (str(path), 3, 22)
    assert "Faer" in error.cause
    assert "Fear" in error.help


def test_a_path_that_cannot_be_read_is_an_os_error(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"guard\.ron"):
        Program.load(GRAPHS / "gaurd.ron")
    with pytest.raises(FileAccessError, match="folder"):
        Program.load(tmp_path)
    with pytest.raises(TypeError, match="`load` takes a path"):
        Program.read(GRAPHS / "guard.ron")  # type: ignore[arg-type]


def test_includes_come_from_a_mapping_or_a_function() -> None:
    text, body = (FIXTURES / "mind.ron").read_text(), (FIXTURES / "body.ron").read_bytes()
    assert Program.read(text, files={"./body.ron": body}).node("Body/Pain").kind == "Drive"
    assert Program.read(text, "minds/a.ron", {"minds/body.ron": body}.__getitem__).node("Body/Pain").kind == "Drive"
    with pytest.raises(InvalidFileError, match="`files`") as caught:
        Program.read(text)
    assert (caught.value.line, caught.value.diagnostics[0].kind) == (4, "unopened")
    with pytest.raises(ZeroDivisionError):
        Program.read(text, files=lambda _: str(1 / 0))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_text_as_windows_saves_it_is_the_same_graph(encoding: str) -> None:
    text = (GRAPHS / "guard.ron").read_text(encoding="utf-8")
    for saved in (text.replace("\n", "\r\n").encode(encoding), "\ufeff" + text):
        assert Program.read(saved).nodes() == Program.read(text).nodes()


def test_a_graph_that_loads_may_have_warnings() -> None:
    (warning, *_) = Program.read('Graph(format: 1, nodes: {\n"Bite": Stimulus(), "Fear": Emotion()})').warnings
    assert (warning.severity, warning.line) == ("warning", 2)
    assert warning.message in str(warning)


def test_weights_can_be_swapped() -> None:
    program = Program.load(GRAPHS / "court.ron")
    world = World(program.with_weights({("Bribe", "Liking"): 0.5, 0: -0.125}), 1)
    world.spawn(ANN)
    world.send("Bribe", actor=BO, target=ANN, details={"gold": 10})
    world.send("Insult", actor=BO, target=ANN)
    assert (world.feeling(ANN, "Liking", BO), program.edges()[0].weight) == (0.375, -0.5)
    with pytest.raises(ArgumentError, match=r"\[0, 1\]"):
        program.with_weights({("Insult", "Liking"): 1})
    with pytest.raises(ArgumentError, match="no edge 5"):
        program.with_weights({5: 1})
    with pytest.raises(KeyError, match="Bribe"):
        program.with_weights({("Bribes", "Liking"): 1})
    with pytest.raises(InvalidFileError):
        program.with_weights({0: float("nan")})


def next_change(reloader: Reloader) -> Program:
    """The limit only keeps a failure from hanging."""
    for _ in range(6000):
        if program := reloader.poll():
            return program
        time.sleep(0.01)
    raise TimeoutError


def test_a_reloader_reports_a_broken_file_and_goes_on(tmp_path: Path) -> None:
    path, draft = tmp_path / "mind.ron", tmp_path / "draft"
    path.write_bytes((GRAPHS / "guard.ron").read_bytes())
    reloader = Reloader(path)
    draft.write_text(BROKEN)
    draft.replace(path)
    with pytest.raises(InvalidFileError, match="Faer"):
        next_change(reloader)
    assert reloader.program.node("Fear").kind == "Emotion"
    draft.write_bytes((GRAPHS / "patched.ron").read_bytes())
    draft.replace(path)
    assert next_change(reloader).nodes() == reloader.program.nodes() == Program.load(path).nodes()
