"""Finds an include, a graph or a cast among the `files` that a caller has supplied."""

import os
import posixpath
from collections.abc import Callable, Mapping
from typing import TypeAlias

Text: TypeAlias = str | bytes | bytearray | memoryview
Files: TypeAlias = Mapping[str, Text] | Callable[[str], Text | None]


def _normal(path: str) -> str:
    path = os.fspath(path).replace("\\", "/")
    return path if "://" in path else posixpath.normpath(path)


def fetch(files: Files | None, path: str) -> Text | None:
    path = _normal(path)
    if files is None:
        return None
    if isinstance(files, Mapping):
        # One file may have several spellings, such as `./a.ron` and `a.ron`.
        name = path if path in files else next((name for name in files if _normal(name) == path), None)
        return None if name is None else files[name]
    if not callable(files):
        raise TypeError(f"expected a dict or a function as `files`, and got {type(files).__name__}")
    try:
        return files(path)
    except (KeyError, FileNotFoundError):
        return None
