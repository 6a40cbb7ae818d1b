"""Runs the examples of the manual, the package's README and its docstring."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import affectgraph
from support import ROOT

# A block of text right after an example is what it prints.
EXAMPLE = re.compile(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)
PAGES = [ROOT / "docs/python.md", ROOT / "bindings/python/README.md"]
EXAMPLES = [example for page in PAGES for example in EXAMPLE.findall(page.read_text(encoding="utf-8"))]


def output_of(*arguments: str | Path) -> str:
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(("code", "printed"), EXAMPLES, ids=map(str, range(len(EXAMPLES))))
def test_an_example_runs(code: str, printed: str) -> None:
    output = output_of("-c", code)
    assert not printed or output.split() == printed.split()


def test_the_docstring_runs() -> None:
    assert doctest.testmod(affectgraph) == (0, 5)


def test_every_public_name_has_a_docstring() -> None:
    public = {name: getattr(affectgraph, name) for name in affectgraph.__all__ if name != "Notice"}
    native = [it for it in public.values() if isinstance(it, type) and it.__module__ == "affectgraph"]
    members = {f"{it.__name__}.{name}": getattr(it, name) for it in native for name in vars(it) if name[0] != "_"}
    assert "World.send" in members
    assert [name for name, it in (public | members).items() if not it.__doc__] == []
