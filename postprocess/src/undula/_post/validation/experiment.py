"""What an experiment is, and what comparing a run with it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from undula._post.measured_table import Layout
from undula._post.validation.runs import Case
from undula._series import Floats

Curve = tuple[Floats, Floats]


@dataclass(frozen=True)
class Score:
    """A figure. With a `goal` it is an error, whose size may not be over that."""

    label: str
    value: float
    goal: float | None = None
    unit: str = ""
    decimals: int = 3

    @property
    def met(self) -> bool:
        # Written so that NaN misses.
        return self.goal is None or abs(self.value) <= self.goal

    def __str__(self) -> str:
        return f"{self.value:.{self.decimals}f}{self.unit}".replace("-", "−")


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    model: Curve
    reference: Curve
    error: Score


@dataclass(frozen=True)
class Comparison:
    scores: list[Score]
    panels: list[Panel]
    y_label: str
    reference_label: str = "measured"
    discrete: bool = False
    """Whether the reference is separate points, not a curve."""
    log: bool = False


@dataclass(frozen=True)
class Experiment:
    name: str
    """Also that of its case file and its picture."""
    compare: Callable[[Path, Case, Path, Layout], Comparison]
    """From the result, its case, the data set's folder and what is stated of its tables."""
    method: str
    source: str
    folder: str = ""
    files: tuple[str, ...] = ()

    def missing(self, data: Path) -> list[str]:
        paths = (f"{self.folder}/{name}" for name in self.files)
        return [path for path in paths if not (data / path).is_file()]
