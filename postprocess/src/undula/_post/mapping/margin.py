"""The strip under a map, where north, the waves' direction, the scale and the key hide nothing."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.legend import Legend
from matplotlib.patches import FancyArrow, Polygon, Rectangle

from undula._post.case import Train
from undula._post.mapping.plan import Plan
from undula._post.mapping.scales import rungs
from undula._post.run import Run
from undula._post.style import GREY, INK, SEA, WIDTH, Page
from undula._series import Floats

_ROW, _KEY_ROW, _KEY_COLUMN, _TRAIN_WIDTH = 0.56, 0.21, 1.1, 2.5  # inches
_ARROW = 0.17  # half of an arrow's length


def footer_height(plan: Plan) -> float:
    """The inches that the strip takes. The key of a moving shore may need two rows."""
    return _ROW + _KEY_ROW * (1 + (plan.run.has_land and plan.width < WIDTH))


class Margin:
    """Draws in inches, on a row whose middle is `level` above the page's foot.

    In a view from aslant, lengths along y shrink by the factor `foreshortening`.
    """

    def __init__(
        self, page: Page, plan: Plan, level: float | None = None, foreshortening: float = 1
    ) -> None:
        self._figure, self._plan, self._stretch = page.figure, plan, plan.stretch * foreshortening
        self._level = footer_height(plan) - _ROW / 2 + 0.06 if level is None else level
        self._inches = page.figure.dpi_scale_trans
        self._left, self._right = page.left, page.left + max(plan.width, 5.5)

    def draw(self, key: dict[str, Artist]) -> None:
        self._draw_north()
        room = self._right - self._draw_scale() - self._left - 0.8
        for n, (direction, words) in enumerate(seas(self._plan.run)[: int(room / _TRAIN_WIDTH)]):
            self._draw_waves(self._left + 1.0 + n * _TRAIN_WIDTH, direction, words)
        self.draw_key(key)

    def _way(self, degrees: float) -> Floats:
        """The unit vector on the page of a direction that counts from the grid's x."""
        angle = math.radians(degrees + self._plan.turn)
        way = np.array([math.cos(angle), math.sin(angle) * self._stretch])
        return np.asarray(way / np.hypot(*way))

    def _write(self, x: float, y: float, words: str, **style: Any) -> None:
        style.setdefault("size", 9)
        self._figure.text(x, self._level + y, words, va="center", transform=self._inches, **style)

    def _add(self, artist: Artist) -> None:
        artist.set_transform(self._inches)
        self._figure.add_artist(artist)

    def _draw_north(self) -> None:
        run = self._plan.run
        way, centre = self._way(_true_north(run)), np.array([self._left + _ARROW, self._level])
        tip, notch, side = _ARROW * way, -0.55 * _ARROW * way, 0.08 * np.array([way[1], -way[0]])
        for sign, colour in ((1, INK), (-1, "white")):
            half = centre + np.array([tip, notch, sign * side - tip])
            self._add(Polygon(half, facecolor=colour, edgecolor=INK, linewidth=0.7, gid="north"))
        self._write(centre[0] + _ARROW + 0.02, 0, "N", size=11, weight="bold")

    def _draw_waves(self, x: float, direction: float, words: str) -> None:
        way = _ARROW * self._way(direction)
        shape: dict[str, Any] = {"width": 0.04, "head_width": 0.14, "head_length": 0.14}
        (x0, y0), (dx, dy) = (x, self._level) - way, 2 * way
        shape |= {"length_includes_head": True, "color": SEA, "linewidth": 0, "gid": "waves"}
        self._add(FancyArrow(x0, y0, dx, dy, **shape))
        self._write(x + _ARROW + 0.08, 0, words, linespacing=1.3)

    def _draw_scale(self) -> float:
        """Returns its length in inches."""
        plan = self._plan
        metres_an_inch = plan.window.width / plan.width
        most = metres_an_inch * min(max(plan.width / 4, 1.2), 2.2)
        metres = rungs(most, most)[0]
        length, count = metres / metres_an_inch, 5 if f"{metres:e}"[0] == "5" else 4
        left = self._right - length
        for n in range(count):
            corner, colour = (left + n * length / count, self._level - 0.09), (INK, "white")[n % 2]
            block = Rectangle(corner, length / count, 0.06, fc=colour, ec=INK, lw=0.7, gid="scale")
            self._add(block)
        words = f"{metres / 1000:g} km" if metres >= 1000 else f"{metres:g} m"
        is_true = abs(self._stretch - 1) < 1e-9
        self._write(self._right, 0.07, words + ("" if is_true else " along x"), ha="right")
        if is_true or length > 1.1:
            self._write(left, 0.07, "0", ha="center")
        return length

    def draw_key(self, key: dict[str, Artist]) -> None:
        """Draw the key, in place of any that there was."""
        for earlier in (one for one in self._figure.artists[:] if one.get_gid() == "key"):
            earlier.remove()
        if not key:
            return
        columns = int((self._right + 0.9 - self._left) / _KEY_COLUMN)
        rows = math.ceil(len(key) / columns)
        place: dict[str, Any] = {"loc": "upper left", "bbox_transform": self._inches}
        place |= {"bbox_to_anchor": (self._left, self._level - _ROW / 2 + 0.02), "borderaxespad": 0}
        style: dict[str, Any] = {"ncols": math.ceil(len(key) / rows), "labelcolor": GREY}
        legend = Legend(self._figure, list(key.values()), list(key), **place, **style)
        legend.set_gid("key")
        self._figure.add_artist(legend)


def _true_north(run: Run) -> float:
    """In degrees anticlockwise from the grid's x."""
    return 90 - float(run.case.keys["domain"].get("north", 0)) - run.case.rotation


def seas(run: Run) -> list[tuple[float, str]]:
    """Each direction that waves go in, in degrees from the grid's x, with words on those waves."""
    found: dict[int, list[tuple[float, Train]]] = {}
    for index, train in enumerate(run.case.trains):
        direction = _direction(run, index, train)
        bearing = round(_true_north(run) - direction + 180) % 360
        found.setdefault(bearing, []).append((direction, train))
    return [
        (trains[0][0], f"waves from {bearing}°" + ("" if trains[1:] else _size(trains[0][1])))
        for bearing, trains in found.items()
    ]


def _direction(run: Run, index: int, train: Train) -> float:
    """Listed components have directions of their own, so theirs is the mean by energy."""
    if "hs" in train.keys or index not in run.seas:
        return train.direction
    sea = run.seas[index]
    pull = (sea["amplitude"].values ** 2 * np.exp(1j * np.radians(sea["direction"].values))).sum()
    return float(np.degrees(np.angle(pull))) - run.case.rotation if pull else train.direction


def _size(train: Train) -> str:
    """A second line with the height and the period that the case asks for, if it states them."""
    names = {
        "hs": "Hm0 {:.3g} m",
        "height": "H {:.3g} m",
        "tp": "Tp {:.3g} s",
        "period": "T {:.3g} s",
    }
    stated = [
        words.format(float(train.keys[key])) for key, words in names.items() if key in train.keys
    ]
    return "\n" + ", ".join(stated) if stated else ""
