"""The exceptions of the package. Each is an `Error`, and also the built-in exception that fits it."""

from errno import ENOENT

from .records import Diagnostic

__all__ = [
    "ArgumentError",
    "Error",
    "FileAccessError",
    "FileError",
    "InternalError",
    "InvalidFileError",
    "MissingFileError",
    "OutOfMemoryError",
    "UnavailableError",
    "UnknownIdError",
    "UnknownNameError",
]


class Error(Exception):
    """Anything that affectgraph refuses. An argument of the wrong type is a plain `TypeError`."""

    index: int | None = None
    """In a batch, the entry at fault, counted from 0."""

    def __str__(self) -> str:
        # A KeyError would put the message in quotes.
        return Exception.__str__(self)


class FileError(Error):
    """A file, or its text or bytes, cannot be used. It prints as the command's messages do."""

    diagnostics: tuple[Diagnostic, ...] = ()
    """Every fault and warning that was found. The other attributes are those of the first error."""

    @property
    def _first(self) -> Diagnostic:
        errors = (fault for fault in self.diagnostics if fault.severity == "error")
        return next(errors, Diagnostic(message=str(self), help="", text=str(self)))

    @property
    def file(self) -> str | None:
        """The file at fault, which may be an included one."""
        return self._first.file

    @property
    def line(self) -> int | None:
        """The line, counted from 1."""
        return self._first.line

    @property
    def column(self) -> int | None:
        """The column, in characters, counted from 1."""
        return self._first.column

    @property
    def cause(self) -> str:
        """What is wrong."""
        return self._first.message

    @property
    def help(self) -> str:
        """What to do about it."""
        return self._first.help


class InvalidFileError(FileError, ValueError):
    """A graph, a scenario or a cast has faults, or a snapshot, a save or a recording is damaged."""


class FileAccessError(FileError, OSError):
    """The system does not let a file be read or written."""


class MissingFileError(FileAccessError, FileNotFoundError):
    """There is no file at the path that was given."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.errno = ENOENT


class UnknownNameError(Error, KeyError):
    """No node, Stimulus, detail, archetype, character, world or model has this name."""

    name: str = ""
    """The name that was given."""
    nearest: str | None = None
    """The known name that is most like it, if one was found."""


class UnknownIdError(Error, KeyError):
    """No character or thing in the world has this id."""

    id: int = 0
    """The id that was given."""


class ArgumentError(Error, ValueError):
    """A value does not fit the call: NaN, a negative id, an id in use, a node of the wrong kind or the like."""


class UnavailableError(Error, RuntimeError):
    """The world or the machine cannot do this now, such as explaining a character who is not watched."""


class OutOfMemoryError(Error, MemoryError):
    """The system refused the memory that a crowd or a trace needs."""


class InternalError(Error, RuntimeError):
    """A bug in affectgraph. The world in which it happened refuses further calls."""
