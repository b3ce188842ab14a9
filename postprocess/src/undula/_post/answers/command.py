"""`undula-post agitation`, `resonance`, `extremes` and `converge`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from undula._post.answers.agitation import agitation
from undula._post.answers.answer import SUFFIXES, Answer
from undula._post.answers.convergence import Series, convergence
from undula._post.answers.extremes import extremes
from undula._post.answers.resonance import resonance
from undula._post.answers.seas import Sea, seas_of
from undula._post.files import suffix_of_file
from undula._post.program import find_program
from undula._post.request import Options
from undula._post.words import note, say

ANSWERS: dict[str, Callable[[list[Sea]], Answer]] = {
    "agitation": agitation,
    "resonance": resonance,
    "extremes": extremes,
}


def answer(given: argparse.Namespace, options: Options) -> None:
    found = ANSWERS[given.command](seas_of(given.result, options))
    result = given.result.resolve() if given.result.is_dir() else given.result
    stem = result.name if result.is_dir() else result.stem
    _deliver(found, given, f"{result.with_name(f'{stem}_{found.name}')}/")


def converge(given: argparse.Namespace) -> None:
    passed = [f"--{key}={own}" for key in ("device", "threads") if (own := getattr(given, key))]
    passed += [f"--set={one}" for one in given.set or []]
    work = given.work or Path(f"{given.case.stem}_converge")
    program, ratio = find_program(given.program), given.ratio or Series.ratio
    suffix_of_file(given.output, SUFFIXES)  # A wrong name should not wait for the runs.
    series = Series(program, given.case, work, passed, ratio, given.member, bool(given.overwrite))
    _deliver(convergence(series.run(), ratio), given, f"{work}/")


def _deliver(found: Answer, given: argparse.Namespace, usual_folder: str) -> None:
    """Print the tables, and write what -o asks for. Without it the pictures go into a folder."""
    say(found.json() if given.json else found.text())
    for path in found.save(given.output or usual_folder, given.overwrite, bool(given.output)):
        note(f"wrote {path}")
