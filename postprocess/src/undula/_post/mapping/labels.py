"""Words on a map, placed so that they hide neither one another nor what they name."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from undula._post.mapping.plan import size_of
from undula._post.style import HALO
from undula._series import Floats

_ROUND = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)])
_SQUARE_FIRST = np.roll(_ROUND, 4, axis=0)
_STYLE: dict[str, Any] = {"ha": "center", "va": "center", "path_effects": HALO, "zorder": 5}
_PAD = 2  # pixels


class Labels:
    """The boxes, in pixels, that are taken on a map."""

    def __init__(self, axes: Axes) -> None:
        self._axes, self._taken = axes, list[Bbox]()

    def reserve(self, places: Floats, margin: float = 0) -> Bbox:
        """Keep words off these places on the map's axes."""
        pixels = self._axes.transData.transform(places)
        self._taken.append(Bbox([pixels.min(axis=0) - margin, pixels.max(axis=0) + margin]))
        return self._taken[-1]

    def beside(self, words: str, box: Bbox, is_point: bool, **style: Any) -> None:
        """Name what was reserved, on the side where the name is least in the way."""
        text, size = self._text(words, style)
        ways = _ROUND if is_point else _SQUARE_FIRST
        reach = (size_of(box) * (0.6 if is_point else 1) + size) / 2 + 0.5
        middle = box.get_points().mean(axis=0)
        centres = [*(middle + ways * reach)]
        if (size_of(box) > 3 * size).all():  # A large area has room for its name.
            self._taken.remove(box)
            centres.insert(0, middle)
        self._put(text, size, min(centres, key=lambda at: self._hidden(at, size, box, is_point)))

    def at_first_free(self, words: str, places: Iterable[Floats], **style: Any) -> None:
        """Write at the first of these places that is free, or else not at all."""
        text, size = self._text(words, style)
        centres = map(self._axes.transData.transform, places)
        if (centre := next((at for at in centres if not self._hidden(at, size)), None)) is None:
            text.remove()
        else:
            self._put(text, size, centre)

    def _text(self, words: str, style: dict[str, Any]) -> tuple[Annotation, Floats]:
        text = self._axes.annotate(words, (0.5, 0.5), xycoords="axes fraction", **_STYLE, **style)
        return text, size_of(text.get_window_extent()) + 2 * _PAD

    def _hidden(
        self, at: Floats, size: Floats, own: Bbox | None = None, touch: bool = False
    ) -> float:
        """The area in pixels of a label there that is off the map or over something else."""
        box = Bbox([at - size / 2, at + size / 2])
        others = (other for other in self._taken if not (touch and other is own))
        off = size.prod() - _shared(box, self._axes.bbox)
        return float(round(2 * off + sum(_shared(box, other) for other in others)))

    def _put(self, text: Annotation, size: Floats, centre: Floats) -> None:
        text.set_position(tuple(self._axes.transAxes.inverted().transform(centre)))
        self._taken.append(Bbox([centre - size / 2, centre + size / 2]))


def _shared(a: Any, b: Any) -> float:
    return float((np.minimum(a.max, b.max) - np.maximum(a.min, b.min)).clip(0).prod())
