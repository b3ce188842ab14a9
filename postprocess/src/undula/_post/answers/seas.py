"""The runs behind an answer, sorted into seas: members that differ only in their seed."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from undula._errors import IncompleteResultWarning, InputError
from undula._post.request import Options, Request
from undula._post.run import Run
from undula._result import describe_incomplete
from undula._study import complete_members, read_members


@dataclass(eq=False)
class Sea:
    """The results of one combination of a study's keys, by their members' numbers."""

    keys: dict[str, Any]
    options: Options
    paths: dict[int, Path] = field(default_factory=dict)

    def __str__(self) -> str:
        return ", ".join(f"{key} = {value}" for key, value in self.keys.items())

    @property
    def short_name(self) -> str:
        """Its keys without their sections, for the key of a picture."""
        return ", ".join(f"{key.split('.')[-1]} {value}" for key, value in self.keys.items())

    def requests(self) -> Iterator[Request]:
        """Each seed's result in turn. It is open only until the next is taken."""
        for path in self.paths.values():
            with self._opened(path) as request:
                yield request

    @contextmanager
    def first(self) -> Iterator[Request]:
        with self._opened(next(iter(self.paths.values()))) as request:
            yield request

    @contextmanager
    def _opened(self, path: Path) -> Iterator[Request]:
        with closing(Run(path)) as run:
            yield Request(run, self.options, announce=False)


def seas_of(source: Path, options: Options) -> list[Sea]:
    """The seas of a study's folder, or the one of a result."""
    if not source.is_dir():
        return [_only_sea(source, options)]
    seas: dict[tuple[Any, ...], Sea] = {}
    for member in complete_members(source, read_members(source)):
        keys = {key: own for key, own in member.keys.items() if key.split(".")[-1] != "seed"}
        seas.setdefault(tuple(keys.values()), Sea(keys, options)).paths[member.number] = member.path
    return list(seas.values())


def _only_sea(path: Path, options: Options) -> Sea:
    with closing(Run(path)) as run:
        if run.status == "checked":
            raise InputError(f"{path} has not been run: only its bed can be drawn or exported")
        if run.status == "failed":
            raise InputError(f"{describe_incomplete(path, run.surface)}, so it gives no answers")
        if run.status != "complete":
            message = describe_incomplete(path, run.surface)
            warnings.warn(message, IncompleteResultWarning, stacklevel=2)
    return Sea({}, options, {1: path})
