"""A section of a page, and writing the page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2

from undula._errors import UnsuitableError
from undula._post.files import replacing
from undula._post.report.facts import Table
from undula._post.report.pictures import Picture, still
from undula._post.request import Request
from undula._post.shore_figures import Summary
from undula._post.style import Page
from undula._post.words import printable_lines, say

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__, "."),
    autoescape=True,
    finalize=printable_lines,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


@dataclass
class Section:
    title: str
    facts: dict[str, str] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def draw(self, request: Request, *choices: Callable[[Request], Page]) -> "Section":
        """Add the first picture that suits the run, or else a note on why none does."""
        reasons = []
        for draw in choices:
            try:
                self.pictures.append(still(draw(request)))
                return self
            except UnsuitableError as error:
                reasons.append(str(error))
        self.notes.append(f"Not drawn: {'; and '.join(dict.fromkeys(reasons))}.")
        return self


def table_of(summary: Summary) -> Table:
    first, *others = (text.replace("m3", "m³") for text in summary.columns)
    cells = zip(*summary.columns.values(), strict=True)
    rows = [[text.replace("(m3/m)", "(m³/m)") for text in row] for row in cells]
    # A study's keys are names, whose case matters.
    return Table(
        summary.title,
        [first.capitalize() if first.isalpha() else first, *others],
        rows,
        summary.cautions,
    )


def write_page(target: Path, **parts: Any) -> None:
    page = _TEMPLATES.get_template("page.html").render(**parts)
    with replacing(target) as partial:
        partial.write_text(page, encoding="utf-8")
    say(str(target))
