"""The models that ship with affectgraph, with their scenarios. They are in the package, so they need no files."""

import difflib
from collections.abc import Sequence

from ._native import Program, Scenario, model_files, model_names
from .errors import UnknownNameError

__all__ = ["files", "names", "program", "scenario", "scenarios"]

_GRAPH = "mind.ron"
_SCENARIO = ".scenario.ron"


def _unknown(what: str, name: str, known: Sequence[str]) -> UnknownNameError:
    error = UnknownNameError(f'there is no {what} named "{name}"; there are {", ".join(known)}')
    error.name, error.nearest = name, next(iter(difflib.get_close_matches(name, known, 1)), None)
    return error


def names() -> list[str]:
    """The name of each model, such as `occ` or `recipes/guard`."""
    return model_names()


def files(model: str) -> dict[str, str]:
    """The text of each of a model's files, by path. Its graph is `mind.ron`.

    Letter case does not matter in a model's name, a hyphen or a space may stand for an underscore, and `recipes/` may
    be left out.
    """
    found = model_files(model)
    if found is None:
        raise _unknown("model", model, names())
    return dict(found)


def program(model: str) -> Program:
    """Compiles a model's graph."""
    texts = files(model)
    return Program.read(texts[_GRAPH], _GRAPH, texts)


def scenarios(model: str) -> list[str]:
    """The names of a model's scenarios."""
    return [path.removesuffix(_SCENARIO) for path in files(model) if path.endswith(_SCENARIO)]


def scenario(model: str, name: str) -> Scenario:
    """Reads one of a model's scenarios."""
    texts, path = files(model), name.removesuffix(_SCENARIO) + _SCENARIO
    if path not in texts:
        raise _unknown(f"scenario of {model}", name, scenarios(model))
    return Scenario.read(texts[path], path, texts)
