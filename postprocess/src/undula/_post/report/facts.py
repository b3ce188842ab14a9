"""The page's words and numbers."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from undula._post.case import Boundary, Keys, turned
from undula._post.request import Request
from undula._post.run import Run
from undula._post.stats import HEADINGS, dry_remarks, gauge_rows
from undula._post.target import elevation
from undula._post.window import Window
from undula._series import times

_WAVES = {
    "linear": "Linear waves",
    "stream_function": "Stream-function waves",
    "solitary": "A solitary wave",
    "jonswap": "JONSWAP",
    "pierson_moskowitz": "Pierson–Moskowitz",
    "tma": "TMA",
    "focused": "A focused group",
    "spectrum": "A spectrum",
    "record": "A record",
}
_WAVE_KEYS = {
    "height": "H = {:.4g} m",
    "hs": "Hs = {:.4g} m",
    "amplitude": "crest {:.4g} m",
    "period": "T = {:.4g} s",
    "length": "L = {:.4g} m",
    "tp": "Tp = {:.4g} s",
    "gamma": "γ = {:.3g}",  # noqa: RUF001
    "time": "at t = {:.6g} s",
}
_DIRECTION_KEYS = {
    "direction": "towards {:.4g}° anticlockwise from +x",
    "from": "from {:.4g}° (nautical)",
    "spread": "spread {:.3g}°",
}
_COLUMNS = {key: HEADINGS[key] for key in ("hm0", "mean_height", "h_third", "h_max", "crest")}
_COLUMNS |= {"peak_period": "Tp (s)", "mean_period": "Tz (s)"}


class Table(NamedTuple):
    caption: str
    headings: list[str]
    rows: list[list[str]]
    cautions: Sequence[str] = ()


def some(items: list[str], joint: str = ", ", most: int = 6) -> str:
    """The first few items, and the number of the rest."""
    rest = [f"and {len(items) - most} more"] if len(items) > most else []
    return joint.join([*items[:most], *rest])


def set_up(run: Run) -> dict[str, str]:
    case = run.case
    nodes = " × ".join(str(run.surface.sizes[axis]) for axis in run.axes)
    spacing = " × ".join(" to ".join(f"{one:.3g}" for one in run.spacings(a)) for a in run.axes)
    levels = case.keys["grid"]["nz"]
    return {
        "Waves": some([_train(run, t.keys) for t in case.trains], "\n") or _other_source(run),
        "Domain": _domain(run),
        "Depth": _depth(run),
        **_forcing(run),
        "Sides": "; ".join(f"{side}: {_side(edge)}" for side, edge in case.boundaries.items()),
        "Grid": f"{nodes} nodes, {spacing} m apart; {levels} levels; order {case.order}",
        "Time": f"{float(case.keys['time']['end']):.6g} s, in steps of {case.step:.4g} s",
    }


def _depth(run: Run) -> str:
    low, high = float(run.depth.min()), float(run.depth.max())
    if low <= 0:
        return f"Up to {high:.3g} m. The shore moves, on land that is up to {abs(low):.3g} m high"
    return f"{low:.3g} to {high:.3g} m" if low < high else f"{low:.4g} m"


def _forcing(run: Run) -> dict[str, str]:
    case, facts = run.case, {}
    if case.uplift:
        facts["Moving bed"] = f"Lifted from that depth by {case.uplift}, in m"
    if case.pressure:
        facts["Surface pressure"] = f"{case.pressure}, in Pa"
    if any(case.current):
        east, north = turned(*case.current, degrees=-case.rotation)
        heading = _DIRECTION_KEYS["direction"].format(math.degrees(math.atan2(north, east)))
        speed = math.hypot(east, north)
        facts["Current"] = f"{speed:.4g} m/s {heading}; periods are those at a fixed point"
    return facts


def _train(run: Run, keys: Keys) -> str:
    kind = str(keys["type"])
    forms = _WAVE_KEYS if run.is_flume else _WAVE_KEYS | _DIRECTION_KEYS
    parts = [form.format(float(keys[key])) for key, form in forms.items() if key in keys]
    source = f" from {keys['file'].rsplit('/', 1)[-1]}" if "file" in keys else ""
    return ", ".join([_WAVES.get(kind, kind) + source, *parts])


def _other_source(run: Run) -> str:
    if run.case.generating_sides:
        return "From a paddle's measured motion"
    if causes := run.case.forcing("energy"):
        return f"From {' and '.join(causes)}"
    return "None are generated: the water moves from its initial state"


def _side(boundary: Boundary) -> str:
    if boundary.width:
        return f"{boundary.type} over {boundary.width:.4g} m"
    partly = f" that reflects {boundary.reflection:.0%}" if boundary.reflection < 1 else ""
    return boundary.type + partly


def _domain(run: Run) -> str:
    size = " × ".join(f"{run.positions(a)[-1] - run.positions(a)[0]:.6g}" for a in run.axes)
    text = f"A {'flume' if run.is_flume else 'basin'} of {size} m"
    if rotation := run.case.rotation:
        text += ", turned {:.4g}° about ({:.10g}, {:.10g})".format(rotation, *run.case.origin)
    system = re.search(r'PROJCRS\["([^"]*)"', run.wkt or "")
    return f"{text}, in {system[1]}" if system else text


def _cell(value: float | None, spec: str = "#.3g") -> str:
    return "–" if value is None else format(value, spec).rstrip(".")


def _incident_hm0(run: Run, window: Window) -> float:
    """Hm0 in metres of the linear seas that were made in the window, or else of those asked for."""
    seas, time = run.seas.values(), times(window.series)
    stored = run.groups["statistics"].attrs if "statistics" in run.groups else {}
    is_older = "start" in stored and "incident_hm0" not in stored
    # A window in the start-up may hold the ramp, or less than a wave.
    if is_older or not window.settled:
        return 4 * math.sqrt(sum(float((sea["amplitude"] ** 2).sum()) / 2 for sea in seas))
    ends = [stored.get("start", math.nan), stored.get("end", math.nan)]
    if np.allclose(ends, time[[0, -1]], atol=0.01 * np.ptp(time)):
        return float(stored["incident_hm0"])
    return 4 * float(np.std(np.sum([elevation(sea, time) for sea in seas], axis=0)))


def _target_height(run: Run, window: Window) -> tuple[str, float] | None:
    """The key of the gauges' height that has a target, and that target in metres."""
    trains = run.case.trains
    if len(trains) == 1 and trains[0].is_regular and trains[0].height:
        return "mean_height", trains[0].height
    if trains and len(run.seas) == len(trains) and not any(t.is_transient for t in trains):
        return "hm0", _incident_hm0(run, window)
    return None


def gauge_table(request: Request, names: list[str]) -> Table:
    run, window = request.run, request.gauge_window
    headings = ["Gauge", *(f"{axis} (m)" for axis in run.axes), *_COLUMNS.values()]
    caption = f"Statistics, {window} ({window.reason})"
    if target := _target_height(run, window):
        name = _COLUMNS[target[0]].split()[0]
        headings.append(f"{name} / target")
        caption += f". The target's {name} is {target[1]:.3g} m"
    rows, gauges = [], gauge_rows(request, window.series.sel(gauge=names), None)
    for gauge in gauges:
        place = run.case.on_map(gauge["x"], gauge["y"])[: len(run.axes)]
        cells = [f"{round(along, 3) + 0.0:.10g}" for along in place]
        cells += [_cell(gauge[key]) for key in _COLUMNS]
        if target:
            cells.append(_cell(gauge[target[0]] and gauge[target[0]] / target[1], ".2f"))
        rows.append([gauge["name"], *cells])
    remarks = (remark.removesuffix(".") for remark in dry_remarks(gauges))
    return Table(". ".join([caption, *remarks]), headings, rows)
