"""A node-graph engine for game characters' feelings.

A designer wires traits, emotions, sentiments and moods into a weighted graph. A `Program` is that graph compiled, and a
`World` is a crowd that runs it. A `Scenario` plays a scripted scene, and `models` has the graphs that ship.

>>> world = World(models.program("mind_module"), ticks_per_second=30)
>>> world.spawn(7, values={"Cheerfulness": 0.9})
>>> world.send("Joke", target=7)
Outcome(is_allowed=True)
>>> world.step(3)
>>> world.get(7, "Outer mood") > 0
True
"""

from . import _native, models
from ._native import Cast, Program, Recording, Reloader, Scenario, World, Worlds, id_of_name, id_of_tags, save_file
from .errors import (
    ArgumentError,
    Error,
    FileAccessError,
    FileError,
    InternalError,
    InvalidFileError,
    MissingFileError,
    OutOfMemoryError,
    UnavailableError,
    UnknownIdError,
    UnknownNameError,
)
from .records import (
    Archetype,
    Candidate,
    Cause,
    Changed,
    Condition,
    Deliberation,
    Detail,
    Diagnostic,
    Dropped,
    Edge,
    Event,
    Expectation,
    Explanation,
    Happening,
    LabelChange,
    Line,
    MemoryRecord,
    Migration,
    Node,
    Notice,
    Outcome,
    PastEvent,
    Pick,
    Reason,
    Reasons,
    Refusal,
    Run,
    StateStyle,
    Stimulus,
    Trigger,
    Unbound,
)

__version__: str = _native.VERSION

__all__ = [
    "Archetype",
    "ArgumentError",
    "Candidate",
    "Cast",
    "Cause",
    "Changed",
    "Condition",
    "Deliberation",
    "Detail",
    "Diagnostic",
    "Dropped",
    "Edge",
    "Error",
    "Event",
    "Expectation",
    "Explanation",
    "FileAccessError",
    "FileError",
    "Happening",
    "InternalError",
    "InvalidFileError",
    "LabelChange",
    "Line",
    "MemoryRecord",
    "Migration",
    "MissingFileError",
    "Node",
    "Notice",
    "OutOfMemoryError",
    "Outcome",
    "PastEvent",
    "Pick",
    "Program",
    "Reason",
    "Reasons",
    "Recording",
    "Refusal",
    "Reloader",
    "Run",
    "Scenario",
    "StateStyle",
    "Stimulus",
    "Trigger",
    "UnavailableError",
    "Unbound",
    "UnknownIdError",
    "UnknownNameError",
    "World",
    "Worlds",
    "id_of_name",
    "id_of_tags",
    "models",
    "save_file",
]
