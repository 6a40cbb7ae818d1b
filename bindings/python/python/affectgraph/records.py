"""What calls give back, as frozen dataclasses. `pandas.DataFrame` takes a list of any of them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, dataclass_transform

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._native import World

__all__ = [
    "Archetype",
    "Candidate",
    "Cause",
    "Changed",
    "Condition",
    "Deliberation",
    "Detail",
    "Diagnostic",
    "Dropped",
    "Edge",
    "Event",
    "Expectation",
    "Explanation",
    "Happening",
    "LabelChange",
    "Line",
    "MemoryRecord",
    "Migration",
    "Node",
    "Notice",
    "Outcome",
    "PastEvent",
    "Pick",
    "Reason",
    "Reasons",
    "Refusal",
    "Run",
    "StateStyle",
    "Stimulus",
    "Trigger",
    "Unbound",
]

_Record = TypeVar("_Record")


def _short_repr(record: Any) -> str:
    """Leaves out the fields that do not apply, which are those at their defaults."""
    values = ((it, getattr(record, it.name)) for it in fields(record) if it.repr)
    shown = (f"{it.name}={value!r}" for it, value in values if value is not it.default)
    return f"{type(record).__name__}({', '.join(shown)})"


# Fields are keywords, so that later versions can add some.
@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
def _record(cls: type[_Record]) -> type[_Record]:
    if "__repr__" not in vars(cls):
        setattr(cls, "__repr__", _short_repr)  # noqa: B010 (the type checker forbids assigning to a method)
    return dataclass(frozen=True, slots=True, kw_only=True, repr=False)(cls)


# Events and notices


@_record
class Event:
    """One event for `send_batch`. Its fields are the arguments of `World.send`."""

    stimulus: str = field(kw_only=False)
    actor: int | None = None
    target: int | None = None
    witnesses: Collection[int] | None = None
    intensity: float = 1.0
    details: Mapping[str, float | Collection[int]] | None = None
    note: int | None = None


@_record
class Outcome:
    """What came of an event. It is true if the event is allowed."""

    is_allowed: bool
    reason: str | None = None
    """The reason of the condition that refused it."""
    world: str | None = None
    """Among `Worlds`, the one that refused it."""

    def __bool__(self) -> bool:
        return self.is_allowed


@_record
class Refusal:
    """An event that a Choice performed, and that another of the `Worlds` refused."""

    world: str
    stimulus: str
    actor: int | None
    target: int | None
    reason: str
    is_fault: bool
    """Whether the event does not fit that world's Stimulus. The other worlds have then felt it."""


@_record
class PastEvent:
    """An event that made a record, or tipped a Label."""

    id: int
    """It is the same for all who saw or heard of the event."""
    stimulus: str | None
    """It is `None` if a patch has dropped the Stimulus."""
    actor: int | None = None
    target: int | None = None
    teller: int | None = None
    """Who told this character of it, if it was not there."""
    intensity: float
    note: int = 0
    details: dict[str, float | int | tuple[int, ...]]


@_record
class MemoryRecord:
    """One record of a Memory."""

    stimulus: str | None
    subject: int | None
    """Whom or what it is about."""
    amount: float
    """What it counts for now."""
    age_seconds: float
    seconds_left: float
    event: PastEvent | None = None


@_record
class Line:
    """What a character says on entering a state."""

    text: str
    """With its placeholders filled from names."""
    key: str
    """For a game's own translations."""
    values: dict[str, float | int | str | tuple[int, ...]]
    """What each placeholder stands for: an id, a number, a Stimulus or several ids."""


@_record
class LabelChange:
    """A Label entered another state."""

    tick: int
    who: int
    label: str
    from_state: str
    to_state: str
    event: PastEvent | None = None
    """The event that tipped it, unless time or a write did."""
    line: Line | None = None


@_record
class Pick:
    """What a Choice has picked. If the option performs an event, that has been felt, so do not send it again."""

    tick: int
    who: int
    choice: str
    state: str
    subject: int | None = None
    record: MemoryRecord | None = None
    """The record that its option recalls."""
    line: Line | None = None
    """Only a notice has one."""


@_record
class Trigger:
    """A Stimulus's `when` turned true, and the character has felt the event."""

    tick: int
    who: int
    stimulus: str
    subject: int | None = None


@_record
class Unbound:
    """The world stepped with no subject bound to this one of the graph's `named`. It is posted once for each name."""

    name: str


Notice: TypeAlias = LabelChange | Pick | Trigger | Unbound


# Asking why


@_record
class Reason:
    """One part of a value."""

    amount: float
    """What it adds to the value that was asked about, after every weight on the way."""
    kind: Literal["record", "standing", "node", "learned", "base", "limit"]
    node: str
    """The node that it is in."""
    toward: int | None = None
    record: MemoryRecord | None = None
    tag: str | None = None
    """For a standing, the tag that it is toward, unless it is toward the subject itself."""


@_record
class Reasons:
    """What a value is made of. The amounts add up to it, and the largest comes first."""

    value: float
    reasons: tuple[Reason, ...]


@_record
class Cause:
    """An origin, with what a value would lose without it. The fields from `tick` on are those of an event."""

    amount: float
    origin: Literal["event", "other_events", "nearby", "signal", "set", "start"]
    node: str | None = None
    """The Stimulus, the Signal, or the node that was set."""
    subject: int | None = None
    """The one who was nearby."""
    tick: int | None = None
    number: int | None = None
    """Tells the event from others of the same watch."""
    note: int = 0
    actor: int | None = None
    target: int | None = None
    choice: str | None = None
    """The Choice that performed it."""
    triggered: bool = False
    teller: int | None = None


@_record
class Explanation:
    """Why a node has its value. The amounts and the remainder add up to it, and the largest comes first."""

    value: float
    causes: tuple[Cause, ...]
    remainder: float
    """What no one origin accounts for: the resting level, fading and limits."""


@_record
class Candidate:
    """One option for one subject, as a Choice weighed it."""

    option: str
    subject: int | None = None
    verdict: str
    """Such as `won`, `outscored`, `unwanted`, `cooling_down`, `taken`, `refused` or `overruled`."""
    total: float
    """The sum of the next three, which is what is compared."""
    score: float
    commitment: float
    luck: float
    terms: dict[str, float]
    """What its formula read."""
    record: MemoryRecord | None = None
    seconds_left: float | None = None
    """Of its cooldown."""
    taken_by: int | None = None
    reason: str | None = None
    """Why its event was refused."""
    overruled_by: str | None = None


@_record
class Deliberation:
    """One decision of a Choice: the winner, and then the others from the highest total down."""

    tick: int
    candidates: tuple[Candidate, ...]


# Saves and patches


@_record
class Dropped:
    """Something saved that the graph no longer has. A state's `name` is that of its node."""

    kind: Literal["node", "state", "archetype"]
    name: str
    state: str | None = None


@_record
class Changed:
    """A new rule of a node or an archetype that moved something saved."""

    kind: Literal["per", "total", "tags", "standings", "regained", "picks"]
    name: str


@_record
class Migration:
    """What could not be carried over as it was. It prints as a list for a log."""

    is_empty: bool
    renamed: dict[str, str]
    """From saved names to present ones."""
    dropped: tuple[Dropped, ...]
    defaulted: tuple[str, ...]
    """The nodes that start as in a new character."""
    clamped: dict[str, int]
    """How many saved values each node's new range has moved."""
    changed: tuple[Changed, ...]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


# What a graph has


@_record
class Diagnostic:
    """One fault or warning. It prints with its source line."""

    severity: Literal["error", "warning"] = "error"
    file: str | None = None
    line: int | None = None
    column: int | None = None
    message: str
    help: str
    node: str | None = None
    kind: Literal["unopened", "include_loop", "earlier_name"] | None = None
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@_record
class StateStyle:
    """How a state of a Label or a Choice is shown."""

    color: tuple[int, int, int] | None = None
    meta: dict[str, str]
    lines: tuple[str, ...] = ()


@_record
class Node:
    """A node that holds a value."""

    name: str
    kind: str
    """Such as `Trait`, `Emotion` or `Label`."""
    range: tuple[float, float] | None = None
    value: float | None = None
    """What a Signal, or a Trait that is not computed, starts at."""
    is_settable: bool
    states: tuple[str, ...] = ()
    description: str
    styles: dict[str, StateStyle] = field(repr=False)
    meta: dict[str, str] = field(repr=False)
    """The designer's free text for the game."""


@_record
class Detail:
    """Something that each event of a Stimulus says."""

    kind: Literal["Number", "Subject", "Subjects"]
    default: float | None = None


@_record
class Condition:
    """A formula that must hold for an event to be allowed."""

    that: str
    reason: str


@_record
class Stimulus:
    """A kind of event."""

    name: str
    details: dict[str, Detail]
    requires: tuple[Condition, ...] = ()
    description: str
    meta: dict[str, str] = field(repr=False)


@_record
class Edge:
    """A weighted edge from one node to another."""

    index: int
    kind: str
    source: str
    target: str
    weight: float
    on: str | None = None
    """Whom an event's Push acts on, if the graph says."""


@_record
class Archetype:
    """A kind of character to spawn."""

    name: str
    values: dict[str, float]
    spread: dict[str, float]
    standings: dict[str, dict[str, float]]
    tags: tuple[str, ...] = ()


# Scenarios


@_record
class Expectation:
    """The result of one `Expect` of a scenario."""

    time: float
    """When it was decided."""
    passed: bool
    text: str
    found: str | None = None
    """What was found instead."""
    character: str
    node: str
    line: int | None = None


@_record
class Happening:
    """Something that happened in a scenario. An `entry` is any of the timeline's but an event or an expectation."""

    time: float
    kind: Literal["event", "refused", "entry", "label", "pick", "trigger"]
    text: str
    character: str | None = None
    """Whose mind it was in, or an event's actor."""
    node: str | None = None
    state: str | None = None
    subject: str | None = None
    """Whom it was toward, or an event's target."""
    reason: str | None = None
    """Why it was refused."""
    said: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True, repr=False, eq=False)
class Run:
    """A scenario that has been played."""

    trace: dict[str, NDArray[Any]]
    """Columns for `pandas.DataFrame`: `time`, `character`, and one for each node, with states by name."""
    expectations: tuple[Expectation, ...]
    """In the order of the timeline."""
    happenings: tuple[Happening, ...]
    world: World
    """The world as it ended."""

    @property
    def passed(self) -> bool:
        """Whether every expectation held."""
        return all(expectation.passed for expectation in self.expectations)

    def __repr__(self) -> str:
        met = sum(expectation.passed for expectation in self.expectations)
        size = f"{len(self.trace['time'])} rows of {len(self.trace)} columns"
        return f"<Run: {size}, {met} of {len(self.expectations)} expectations met>"
