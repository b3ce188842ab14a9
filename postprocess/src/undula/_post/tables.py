"""Figures as plain data, and as the lines of lists and tables."""

import math
from collections.abc import Iterable
from typing import Any

from undula._confidence import LEVEL

LIMITS = f"{LEVEL:.0%} confidence limits"

Figures = dict[str, Any]
Columns = dict[str, list[str]]


def number(value: Any) -> float | None:
    return float(value) if math.isfinite(value) else None


def cell(value: float | None, spec: str = "#.4g") -> str:
    if value is None:
        return "-"
    text = format(value, spec)
    return text.lstrip("-") if float(text) == 0 else text


def with_limits(figure: Iterable[float]) -> str:
    """A figure to three digits and its limits, as "1.23 ± 0.04" or as "1.23 (1.20 to 1.31)"."""
    value, low, high = figure
    if not math.isfinite(value):
        return "-"
    decimals = min(9, max(0, 2 - math.floor(math.log10(abs(value) or 1))))
    if not math.isfinite(high - low):
        return f"{value:.{decimals}f}"
    if math.isclose(value - low, high - value, rel_tol=1e-6, abs_tol=1e-12):
        return f"{value:.{decimals}f} ± {high - value:.{decimals}f}"
    return f"{value:.{decimals}f} ({low:.{decimals}f} to {high:.{decimals}f})"


def rounded(value: float) -> str:
    """Four digits, with no power of ten for a large number."""
    return f"{float(f'{value:.4g}'):.12g}"


def span(figures: Figures) -> str:
    return f"t = {figures['start']:.6g} to {figures['end']:.6g} s"


def list_lines(title: str, facts: dict[str, str]) -> list[str]:
    return [title, *(f"  {name:<12}{text}" for name, text in facts.items())]


def table_lines(title: str, columns: Columns) -> list[str]:
    """A title over columns of which the first is flush left, and the others flush right."""
    first, *widths = (max(map(len, [head, *cells])) for head, cells in columns.items())
    rows = (list(columns), *zip(*columns.values(), strict=True))
    lines = (["", name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in rows)
    return [title, *map("  ".join, lines)]
