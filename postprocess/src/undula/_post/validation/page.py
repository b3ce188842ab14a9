"""The page validation.md, its table of figures, and pictures of the model over each reference."""

import csv
import io
import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from undula._post.files import replacing
from undula._post.style import INK, SERIES, log_scale
from undula._post.validation.experiment import Comparison, Experiment, Panel, Score
from undula._post.validation.runs import GRIDS, REFINEMENT

PICTURES = "validation"
FIGURES = f"{PICTURES}/figures.csv"
_COLUMNS = ("experiment", "figure", "goal", *GRIDS, "verdict")

_INTRODUCTION = f"""This page compares Undula with laboratory measurements and with theory. The
command `undula-post validate DATA_FOLDER` writes it. The measurements are not distributed with
Undula.

Each experiment runs on a coarse grid, and on a fine one with spacings and a time step
{REFINEMENT:g} times smaller. A goal is the largest error allowed, and both grids must meet it.
Nothing is adjusted to suit the measurements unless the text says so, but the constants of breaking
were calibrated on [some of these experiments](breaking.md#where-the-constants-come-from).

The table gives every figure that misses its goal, or else the figure that comes nearest to missing.
[A CSV file]({FIGURES}) has all the figures, with the grids and the hardware. Hm0 is the
significant wave height: four times the standard deviation of the surface elevation."""


@dataclass(frozen=True)
class Outcome:
    experiment: Experiment
    title: str
    skipped: str = ""  # the reason that it was not run
    scores: Sequence[tuple[Score, Score]] = ()  # on the coarse grid and on the fine one
    grids: Sequence[str] = ()

    @property
    def missed(self) -> list[tuple[Score, Score]]:
        return [pair for pair in self.scores if not all(score.met for score in pair)]

    @property
    def verdict(self) -> str:
        if self.skipped:
            return f"skipped: {self.skipped}"
        goals = sum(fine.goal is not None for _, fine in self.scores)
        return f"missed {len(self.missed)} of {goals}" if self.missed else "met"

    @property
    def heading(self) -> str:
        # GitHub and MkDocs make different anchors of a heading with " = " in it.
        return self.title.replace("T = ", "period ")


def format_page(outcomes: Sequence[Outcome]) -> str:
    blocks = ["# Validation", *map(_wrap, _INTRODUCTION.split("\n\n"))]
    blocks.append(_table(_COLUMNS, (row for outcome in outcomes for row in _summary(outcome))))
    blocks.append("## Experiments")
    for outcome in outcomes:
        blocks += _section(outcome)
    last = files("undula._post.validation") / "last_sections.md"
    return "\n\n".join([*blocks, last.read_text(encoding="utf-8")])


def format_figures(outcomes: Sequence[Outcome]) -> str:
    """Every figure as CSV, and after each experiment's a row that describes its runs."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for outcome in outcomes:
        name = outcome.experiment.name
        rows = ([name, *_row(*pair)] for pair in outcome.scores)
        writer.writerows([cell.replace("−", "-") for cell in row] for row in rows)
        if not outcome.skipped:
            writer.writerow([name, "runs", "", *outcome.grids, ""])
    return text.getvalue()


def _summary(outcome: Outcome) -> list[list[str]]:
    anchor = re.sub(r"[^\w -]", "", outcome.heading.lower()).replace(" ", "-")
    link = f"[{outcome.heading}](#{anchor})"
    if outcome.skipped:
        return [[link, "", "", "", "", "**skipped**"]]
    if outcome.missed:
        return [[link, *_row(*pair)[:-1], "**missed**"] for pair in outcome.missed]
    return [[link, *_row(*max(outcome.scores, key=lambda pair: max(map(_share_of_goal, pair))))]]


def _share_of_goal(score: Score) -> float:
    return -1 if score.goal is None else abs(score.value) / score.goal


def _section(outcome: Outcome) -> list[str]:
    experiment = outcome.experiment
    verdict = f" Of its goals here, Undula **{outcome.verdict}**." if outcome.missed else ""
    if outcome.skipped:
        finding = f"**Skipped:** {outcome.skipped}."
    else:
        finding = f"![{outcome.title}]({PICTURES}/{experiment.name}.png)"
    blocks = [_wrap(experiment.method + verdict), finding, _wrap(experiment.source)]
    return [f"### {outcome.heading}", *filter(None, blocks)]


def _row(coarse: Score, fine: Score) -> list[str]:
    if fine.goal is None:
        return [fine.label, "", str(coarse), str(fine), ""]
    verdict = "met" if coarse.met and fine.met else "missed"
    return [fine.label, f"{fine.goal:g}{fine.unit}", str(coarse), str(fine), verdict]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([head, "|---" * len(header) + "|", *body])


def _wrap(text: str) -> str:
    return textwrap.fill(
        " ".join(text.split()), 100, break_long_words=False, break_on_hyphens=False
    )


def draw_picture(title: str, coarse: Comparison, fine: Comparison, target: Path) -> None:
    columns = 2 if len(fine.panels) > 3 else 1
    rows = math.ceil(len(fine.panels) / columns)
    figure = Figure(figsize=(10, max(4, 0.8 + 2.1 * rows)), dpi=100, layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", size=14, weight="bold")
    for index, panels in enumerate(zip(coarse.panels, fine.panels, strict=True)):
        axes = figure.add_subplot(rows, columns, index + 1)
        _draw_panel(axes, fine, *panels)
        if index % columns == 0:
            axes.set_ylabel(fine.y_label)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=3)
    canvas = FigureCanvasAgg(figure)
    pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    # A palette makes the file a third of the size.
    with replacing(target) as partial:
        image.quantize(128, Image.Quantize.MAXCOVERAGE).save(partial, optimize=True)


def _draw_panel(axes: Axes, comparison: Comparison, coarse: Panel, fine: Panel) -> None:
    style = "o" if comparison.discrete else "-"
    axes.plot(*fine.reference, style, color=INK, ms=3.5, lw=1, label=comparison.reference_label)
    solid, dashed = ("+", "x") if fine.scattered else ("-", "--")
    axes.plot(*fine.model, solid, color=SERIES[0], label="Undula, fine grid")
    axes.plot(*coarse.model, dashed, color=SERIES[4], lw=1, label="Undula, coarse grid")
    axes.set_title(fine.title, loc="left", size=10)
    axes.set_title(f"error {fine.error} (coarse {coarse.error})", loc="right", size=9)
    axes.set_xlabel(fine.x_label)
    if comparison.log:
        log_scale(axes)
    elif comparison.discrete and axes.dataLim.y0 >= 0:
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
    axes.margins(x=0.01 * comparison.discrete)
