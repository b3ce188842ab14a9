"""What the pictures need from the case that a result file carries."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import yaml
from numpy.typing import ArrayLike

from undula._dispersion import on_current
from undula._series import Floats

SIDES = {"west": ("x", 0), "east": ("x", -1), "south": ("y", 0), "north": ("y", -1)}
"""The axis across each side, and the index of the side's nodes on it."""

OPPOSITE = {"west": "east", "east": "west", "south": "north", "north": "south"}


@dataclass(frozen=True)
class Train:
    period: float | None
    length: float | None
    depth: float | None
    direction: float  # degrees anticlockwise from the grid's +x, where the waves go
    ramp: float
    type: str
    spread: float
    height: float | None = None  # of a regular or solitary wave
    focus: float | None = None  # the time of a focused group

    @property
    def is_regular(self) -> bool:
        """If not, `period` is that of the peak, where the case states it."""
        return self.type in ("linear", "stream_function")

    @property
    def is_transient(self) -> bool:
        return self.type in ("focused", "record", "solitary")

    def heading(self, axis: str) -> float:
        """The component of the unit direction along an axis."""
        return (math.cos if axis == "x" else math.sin)(math.radians(self.direction))


@dataclass(frozen=True)
class Boundary:
    type: str
    width: float
    reflection: float = 1

    @property
    def is_mirror(self) -> bool:
        """As the wall behind a zone is too."""
        return self.type not in ("periodic", "paddle") and self.reflection == 1


@dataclass(frozen=True)
class Frame:
    """Where the grid lies on the map."""

    origin: tuple[float, float] = (0, 0)
    rotation: float = 0  # degrees

    def turned(self, u: Any, v: Any) -> tuple[Any, Any]:
        """The parts along the grid of a vector on the map."""
        cos, sin = math.cos(math.radians(self.rotation)), math.sin(math.radians(self.rotation))
        return cos * u + sin * v, cos * v - sin * u

    def turned_back(self, u: Any, v: Any) -> tuple[Any, Any]:
        """The parts on the map of a vector along the grid."""
        return Frame(rotation=-self.rotation).turned(u, v)

    def on_map(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The inverse of `on_axes`."""
        if not self.rotation:
            return x, y
        east, north = self.turned_back(x, y)
        return self.origin[0] + east, self.origin[1] + north

    def on_axes(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A place on the map in the result's x and y, which are the map's unless it is turned."""
        return self.turned(x - self.origin[0], y - self.origin[1]) if self.rotation else (x, y)


@dataclass(frozen=True)
class Case:
    gravity: float
    trains: tuple[Train, ...]
    boundaries: dict[str, Boundary]
    density: float = 1025
    frame: Frame = field(default_factory=Frame)
    coast_reflections: tuple[float, ...] = ()  # with those of its regions
    structure_reflections: tuple[float, ...] = ()
    statistics_start: float = 0
    order: int = 6
    step: float | None = None
    surface_every: float | None = None
    kinematics_files: tuple[tuple[int, ...], ...] = ()  # OceanWave3D's nine numbers for each
    binary_snapshots: bool = False  # in OceanWave3D's files, as is the next
    t0: float = 0
    current: tuple[float, float] = (0, 0)  # along the grid
    uplift: str | None = None  # as the case writes it
    pressure: str | None = None

    def current_towards(self, direction: float) -> float:
        return float(Frame(rotation=direction).turned(*self.current)[0])

    def forcing(self, budget: str) -> list[str]:
        """What changes the `energy` or the `volume` on purpose, besides zones and walls."""
        causes = {
            "a paddle": any(edge.type == "paddle" for edge in self.boundaries.values()),
            "the moving bed": self.uplift,
            "the surface pressure": self.pressure and budget == "energy",
        }
        return [cause for cause, is_there in causes.items() if is_there]

    @property
    def has_absorbing_walls(self) -> bool:
        sides = (edge.reflection for edge in self.boundaries.values())
        return min(*sides, *self.coast_reflections, *self.structure_reflections) < 1

    @property
    def generating_sides(self) -> list[str]:
        makers = ("generation", "paddle")
        return [side for side, edge in self.boundaries.items() if edge.type in makers]


def parse_case(text: str) -> Case:
    # Every scalar stays a string, because PyYAML does not take 1e-3 for a number.
    case = yaml.load(text, Loader=yaml.BaseLoader)
    waves = case.get("waves") or []
    boundaries = case.get("boundaries") or {}
    domain = case.get("domain") or {}
    east, north = map(float, domain.get("origin", (0, 0)))
    frame = Frame((east, north), math.remainder(float(domain.get("rotation", 0)), 360))
    trains = waves if isinstance(waves, list) else [waves]
    coast = case.get("coast") or {}
    output = case.get("output") or {}
    statistics = output.get("statistics") or {}
    exported = output.get("oceanwave3d") or {}
    return Case(
        gravity=float(case.get("gravity", 9.81)),
        trains=tuple(_train(keys, frame, domain) for keys in trains),
        boundaries={side: _boundary(boundaries.get(side, "wall")) for side in SIDES},
        density=float(case.get("density", 1025)),
        frame=frame,
        coast_reflections=_reflections([coast, *coast.get("regions", [])]),
        structure_reflections=_reflections(case.get("structures", [])),
        statistics_start=float(statistics.get("start", 0)),
        order=int((case.get("grid") or {}).get("order", 6)),
        step=_optional(case.get("time"), "step"),
        surface_every=_optional(output.get("surface"), "every"),
        kinematics_files=tuple(tuple(map(int, line)) for line in exported.get("kinematics") or []),
        binary_snapshots=exported.get("snapshots") == "binary",
        t0=float(exported.get("t0", 0)),
        current=_current(case.get("current") or [0], frame),
        uplift=_expression((case.get("bathymetry") or {}).get("uplift")),
        pressure=_expression(case.get("pressure")),
    )


def _optional(section: dict[str, Any] | None, key: str) -> float | None:
    return float(section[key]) if section and key in section else None


def _expression(text: str | None) -> str | None:
    return None if text in (None, "", "0") else str(text)


def _current(parts: list[str], frame: Frame) -> tuple[float, float]:
    """One number is along a flume, and two are along the map's axes."""
    return (float(parts[0]), 0) if len(parts) == 1 else frame.turned(*map(float, parts))


def _reflections(sections: list[dict[str, Any]]) -> tuple[float, ...]:
    return tuple(float(keys["reflection"]) for keys in sections if "reflection" in keys)


def _train(keys: dict[str, Any], frame: Frame, domain: dict[str, Any]) -> Train:
    period, length, depth, height, focus = (
        _optional(keys, name) for name in ("period", "length", "depth", "height", "time")
    )
    direction = float(keys.get("direction", 0)) - frame.rotation
    if "from" in keys:
        # True north lies `north` degrees clockwise from the map's y axis.
        direction = 270 - float(keys["from"]) - float(domain.get("north", 0)) - frame.rotation
        if "north" in domain and "y" not in domain:  # In a flume the waves go to the nearer end.
            direction = 180 * round(direction / 180)
    period = float(keys["tp"]) if "tp" in keys else period
    ramp = float(keys.get("ramp", 3 * (period or 0)))
    kind = keys.get("type", "linear")
    spread = float(keys.get("spread", 0))
    return Train(period, length, depth, direction, ramp, kind, spread, height, focus)


def _boundary(keys: str | dict[str, Any]) -> Boundary:
    if isinstance(keys, str):
        return Boundary(keys, 0)
    return Boundary(keys["type"], float(keys.get("width", 0)), float(keys.get("reflection", 1)))


def linear_period(length: float, depth: float, gravity: float, current: float = 0) -> float:
    """At a fixed point; infinite for waves that the current holds still."""
    k = 2 * math.pi / length
    omega = abs(math.sqrt(gravity * k * math.tanh(k * depth)) + k * current)
    return 2 * math.pi / omega if omega else math.inf


def group_speed(period: float, depth: ArrayLike, gravity: float, current: float = 0) -> Floats:
    """By linear theory, to about 2%, from Fenton and McKee's explicit wavenumber.

    On a current it is the speed over the bed, and NaN where the waves are blocked.
    """
    omega, h = 2 * math.pi / period, np.asarray(depth, dtype=np.float64)
    if current:
        return on_current(omega, h, gravity, current)[1]
    deep = omega**2 * h / gravity
    kh = deep / np.tanh(deep**0.75) ** (2 / 3)
    speed: Floats = omega * h / kh * (0.5 + kh / np.sinh(np.minimum(2 * kh, 700)))
    return speed
