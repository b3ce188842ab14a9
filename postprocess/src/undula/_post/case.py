"""The case that a result file carries.

The program has filled in every default, so a key that is absent stands for a feature that is off.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import yaml

Keys = dict[str, Any]

SIDES = {"west": ("x", 0), "east": ("x", -1), "south": ("y", 0), "north": ("y", -1)}
"""The axis across each side, and the index of the side's nodes on it."""

OPPOSITE = {"west": "east", "east": "west", "south": "north", "north": "south"}


def turned(u: Any, v: Any, degrees: float) -> tuple[Any, Any]:
    """The components of the vector (u, v) along axes that are turned anticlockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return cos * u + sin * v, cos * v - sin * u


@dataclass(frozen=True)
class Boundary:
    type: str
    width: float  # metres; 0 unless the side is a zone inside the domain
    reflection: float  # a ratio of amplitudes; 1 unless the side absorbs

    @property
    def is_mirror(self) -> bool:
        """Whether the side reflects fully, as the wall behind a zone does too."""
        return self.type not in ("periodic", "paddle", "open") and self.reflection == 1


class Case:
    """The keys that pictures and exports need, in SI units and along the grid."""

    def __init__(self, text: str) -> None:
        # Every scalar stays a string, because PyYAML does not take 1e-3 for a number.
        self.keys = keys = yaml.load(text, Loader=yaml.BaseLoader)
        self.gravity, self.density = float(keys["gravity"]), float(keys["density"])
        self.order, self.step = int(keys["grid"]["order"]), float(keys["time"]["step"])
        self.origin = [float(part) for part in keys["domain"].get("origin", (0, 0))]
        self.rotation = math.remainder(_number(keys["domain"], "rotation") or 0, 360)  # degrees
        # One number is along a flume, and two are along the map's axes.
        u, *v = map(float, keys.get("current") or [0])
        self.current: tuple[float, float] = turned(u, v[0], self.rotation) if v else (u, 0)
        self.trains = [Train(train, self) for train in keys.get("waves") or []]
        self.boundaries = {
            side: _boundary(own) for side in SIDES if (own := keys["boundaries"].get(side))
        }
        sides = self.boundaries.items()
        self.generating_sides = [side for side, e in sides if e.type in ("generation", "paddle")]
        self.open_sides = [side for side, edge in sides if edge.type == "open"]
        if not self.generating_sides and self.trains:
            self.generating_sides = self.open_sides
        coast = keys.get("coast") or {}
        solids = [coast, *coast.get("regions", []), *keys.get("structures", [])]
        self.solid_reflections = [float(one["reflection"]) for one in solids if "reflection" in one]
        self.has_absorbing_walls = (
            min(*(e.reflection for _, e in sides), *self.solid_reflections) < 1
        )
        formulas = keys["bathymetry"].get("uplift"), keys.get("pressure")
        self.uplift, self.pressure = (
            None if text in (None, "", "0") else text for text in formulas
        )
        lines = (keys["output"].get("discharge") or {}).get("lines", [])
        self.line_lengths = list(map(_length, lines.values() if isinstance(lines, dict) else lines))
        self.start = _number(keys["time"], "start") or 0.0
        start = _number(keys["output"].get("statistics"), "start")
        self.statistics_start = None if start and start <= self.start else start
        self.surface_every = _number(keys["output"].get("surface"), "every")
        self.oceanwave3d: Keys = keys["output"].get("oceanwave3d") or {}

    def on_map(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The map's coordinates of a place on the result's axes, which differ only when turned."""
        east, north = turned(x, y, -self.rotation)
        return (self.origin[0] + east, self.origin[1] + north) if self.rotation else (x, y)

    def current_towards(self, direction: float) -> float:
        """The current's part, in m/s, along a direction in degrees from the grid's +x."""
        return float(turned(*self.current, degrees=direction)[0])

    def forcing(self, budget: str) -> list[str]:
        """The causes that change the `energy` or `volume` on purpose, besides zones and walls."""
        causes = {
            "a paddle": any(edge.type == "paddle" for edge in self.boundaries.values()),
            "open sides": self.open_sides,
            "the moving bed": self.uplift,
            "the surface pressure": self.pressure and budget == "energy",
        }
        return [cause for cause, is_there in causes.items() if is_there]


class Train:
    """One entry of the case's `waves`. A number that its type does not have is None."""

    def __init__(self, keys: Keys, case: Case) -> None:
        self.keys, self.type = keys, keys["type"]
        self.is_regular = self.type in ("linear", "stream_function")
        self.is_transient = self.type in ("focused", "record", "solitary")
        self.height, self.focus_time = _number(keys, "height"), _number(keys, "time")
        self.spread, self.ramp = _number(keys, "spread"), float(keys["ramp"])
        self.direction = _direction(keys, case)
        self.current = case.current_towards(self.direction)  # positive with the waves
        self.period = _number(keys, "tp") or _number(keys, "period")
        # Where the case gives a length instead, linear theory gives the period at a fixed point.
        self.nominal_period = self.period
        if not self.period and "length" in keys:
            k, depth = 2 * math.pi / float(keys["length"]), float(keys["depth"])
            omega = abs(math.sqrt(case.gravity * k * math.tanh(k * depth)) + k * self.current)
            self.nominal_period = 2 * math.pi / omega if omega else None

    def heading(self, axis: str) -> float:
        """The component of the unit direction along an axis."""
        return (math.cos if axis == "x" else math.sin)(math.radians(self.direction))


def _boundary(keys: Keys) -> Boundary:
    width = 0 if keys["type"] == "open" else float(keys.get("width", 0))
    return Boundary(keys["type"], width, float(keys.get("reflection", 1)))


def _direction(train: Keys, case: Case) -> float:
    """The direction in which a train goes, in degrees anticlockwise from the grid's +x."""
    if "from" not in train:
        return float(train["direction"]) - case.rotation
    # True north lies `north` degrees clockwise from the map's y axis.
    domain = case.keys["domain"]
    direction = 270 - float(train["from"]) - float(domain.get("north", 0)) - case.rotation
    # In a flume the waves go to the nearer end.
    return 180 * round(direction / 180) if "north" in domain and "y" not in domain else direction


def _length(line: list[list[str]]) -> float:
    """The length in metres of a line through points on the map."""
    return sum(math.dist(map(float, a), map(float, b)) for a, b in pairwise(line))


def _number(section: Keys | None, key: str) -> float | None:
    return float(section[key]) if section and key in section else None
