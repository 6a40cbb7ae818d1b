"""Wrong arguments give Python's own kinds of exception, and change nothing."""

import itertools
from collections.abc import Callable
from math import inf, nan
from typing import Any

import pytest

from affectgraph import ArgumentError, Error, Event, InternalError, UnknownIdError, UnknownNameError, World
from support import ANN, BO, WOLF, bitten

Call = Callable[[Any], object]


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda world: world.get(ANN, "Faer"), UnknownNameError, 'did you mean "Fear"'),
        (lambda world: world.get(404, "Fear"), UnknownIdError, "nobody has the id 404"),
        (lambda world: world.get(WOLF, "Fear"), ArgumentError, "is a thing"),
        (lambda world: world.get(-1, "Fear"), ArgumentError, "-1 is not"),
        (lambda world: world.get(1.5, "Fear"), ArgumentError, "1.5 is not"),
        (lambda world: world.get("Ann", "Fear"), TypeError, "an int as an id"),
        (lambda world: world.state(ANN, "Fear"), ArgumentError, "Label"),
        (lambda world: world.set(ANN, "Fear", nan), ArgumentError, "not a usable number"),
        (lambda world: world.spawn(ANN), ArgumentError, "in use"),
        (lambda world: world.spawn(5, tags="orc"), TypeError, "a list of names"),
        (lambda world: world.spawn(5, values={"Faer": 1}), UnknownNameError, "Faer"),
        (lambda world: world.send("Bite", target=BO), ArgumentError, "with"),
        (lambda world: world.send("Bite", target=BO, details={"with": 0.5}), ArgumentError, "takes an id"),
        (lambda world: world.send("Bite", details={"with": BO, "force": [1]}), ArgumentError, "one number"),
        (lambda world: world.send("Boast", actor=BO, details={"with": []}), ArgumentError, "with"),
        (lambda world: world.send("Boast", witnesses=[404]), UnknownIdError, "404"),
        (lambda world: world.send_batch([Event("Boast", actor=BO), Event("Bost")]), UnknownNameError, "entry 1"),
        (lambda world: world.send_batch([{"stimulus": "Boast"}]), TypeError, "an Event"),
        (lambda world: world.set_all("Fear", {0.5, 1}), TypeError, "got set"),
        (lambda world: world.step(-1), ArgumentError, "-1 is not"),
        (lambda world: world.advance(nan), ArgumentError, "NaN is not"),
        (lambda world: world.advance(-0.1), ArgumentError, "from 0 up"),
        (lambda world: world.skip(inf), ArgumentError, "inf is not"),
        (lambda world: world.skip(1e300), ArgumentError, "a skip lasts"),
        (lambda world: world.set_threads(10**6), ArgumentError, "256"),
        (lambda world: World(world.program, 0), ArgumentError, "a tick lasts"),
        (lambda world: World(world.program, nan), ArgumentError, "a tick lasts"),
        (lambda world: World(world.program), TypeError, "ticks_per_second"),
    ],
)
def test_a_wrong_call_says_why(call: Call, kind: type[Exception], words: str) -> None:
    world = bitten()
    with pytest.raises(kind, match=words):
        call(world)
    assert world.snapshot() == bitten().snapshot()


def test_an_unknown_name_is_a_key_error_that_prints_plainly() -> None:
    with pytest.raises(KeyError) as caught:
        bitten().get(ANN, "Faer")
    assert isinstance(caught.value, UnknownNameError)
    assert (caught.value.name, caught.value.nearest) == ("Faer", "Fear")
    assert str(caught.value).startswith("there is no")


ODD = [ANN, WOLF, -1, 2**64 - 1, 10**400, 1e300, nan, inf, None, "", "Dread", "\ud800", b"", [ANN], [[nan]], {nan: nan}]
METHODS = [name for name in dir(World) if not name.startswith("_") and callable(getattr(World, name))]


# The first would run for ever, and the second would list a game for the editor.
@pytest.mark.parametrize("method", [name for name in METHODS if name not in ("step", "serve_editor")])
def test_no_odd_arguments_cause_a_panic(method: str) -> None:
    original = bitten()
    for arguments in itertools.chain.from_iterable(itertools.product(ODD, repeat=count) for count in range(4)):
        world = original.copy()
        try:
            getattr(world, method)(*arguments)
        except (Error, TypeError, OverflowError, UnicodeError) as error:
            assert not isinstance(error, InternalError), arguments  # noqa: PT017 (a call may also succeed)
        else:
            world.step()
            assert 0 <= world.get_all("Fear").min() <= 1
