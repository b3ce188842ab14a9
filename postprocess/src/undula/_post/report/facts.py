"""The page's words and numbers."""

import math
import re
from dataclasses import dataclass
from typing import Any

import yaml

from undula._errors import UnsuitableError
from undula._post.case import Boundary
from undula._post.request import Request
from undula._post.run import Run
from undula._post.stats import budget_remark, gauge_rows, run_figures
from undula._post.style import pretty_units

MOST_ROWS = 40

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
_COLUMNS = {
    "hm0": "Hm0 (m)",
    "mean_height": "Hmean (m)",
    "h_third": "H1/3 (m)",
    "h_max": "Hmax (m)",
    "crest": "crest (m)",
    "peak_period": "Tp (s)",
    "mean_period": "Tz (s)",
}


@dataclass(frozen=True)
class Table:
    caption: str
    headings: list[str]
    rows: list[list[str]]


def some(items: list[str], joint: str = ", ", most: int = 6) -> str:
    rest = [f"and {len(items) - most} more"] if len(items) > most else []
    return joint.join([*items[:most], *rest])


def set_up(run: Run) -> dict[str, str]:
    case = yaml.load(run.surface.attrs["case"], Loader=yaml.BaseLoader)
    waves = case.get("waves") or []
    trains = [_train(run, keys) for keys in (waves if isinstance(waves, list) else [waves])]
    sides = list(run.case.boundaries.items())[: 2 if run.is_flume else 4]
    low, high = float(run.depth.min()), float(run.depth.max())
    facts = {
        "Waves": some(trains, "\n") or _other_source(run),
        "Domain": _domain(run),
        "Depth": f"{low:.3g} to {high:.3g} m" if low < high else f"{low:.4g} m",
        **_forcing(run),
        "Sides": "; ".join(f"{side}: {_side(boundary)}" for side, boundary in sides),
        "Grid": _grid(run, case.get("grid") or {}),
    }
    if {"end", "step"} <= set(time := case.get("time") or {}):
        facts["Time"] = f"{float(time['end']):.6g} s, in steps of {float(time['step']):.4g} s"
    return facts


def _forcing(run: Run) -> dict[str, str]:
    case, facts = run.case, {}
    if case.uplift:
        facts["Moving bed"] = f"Lifted from that depth by {case.uplift}, in m"
    if case.pressure:
        facts["Surface pressure"] = f"{case.pressure}, in Pa"
    if any(case.current):
        east, north = case.frame.turned_back(*case.current)
        heading = _DIRECTION_KEYS["direction"].format(math.degrees(math.atan2(north, east)))
        speed = math.hypot(east, north)
        facts["Current"] = f"{speed:.4g} m/s {heading}; periods are those at a fixed point"
    return facts


def _train(run: Run, keys: dict[str, Any]) -> str:
    kind = keys.get("type", "linear")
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


def _spacing(run: Run, axis: str) -> float:
    return float(run.surface[axis][1] - run.surface[axis][0])


def _domain(run: Run) -> str:
    axes = "x" if run.is_flume else "xy"
    lengths = (_spacing(run, a) * (run.surface.sizes[a] - 1 + run.is_periodic(a)) for a in axes)
    size = " × ".join(f"{length:.6g}" for length in lengths)
    text = f"A {'flume' if run.is_flume else 'basin'} of {size} m"
    if rotation := run.case.frame.rotation:
        text += ", turned {:.4g}° about ({:.10g}, {:.10g})".format(rotation, *run.case.frame.origin)
    system = re.search(r'PROJCRS\["([^"]*)"', run.wkt or "")
    return f"{text}, in {system[1]}" if system else text


def _grid(run: Run, keys: dict[str, Any]) -> str:
    axes = "x" if run.is_flume else "xy"
    nodes = " × ".join(str(run.surface.sizes[axis]) for axis in axes)
    spacing = " × ".join(f"{_spacing(run, axis):.3g}" for axis in axes)
    more = f"; {keys['nz']} levels; order {keys['order']}" if {"nz", "order"} <= set(keys) else ""
    return f"{nodes} nodes, {spacing} m apart{more}"


def _cell(value: float | None, spec: str = "#.3g") -> str:
    return "–" if value is None else format(value, spec).rstrip(".")


def _target_height(run: Run) -> tuple[str, float] | None:
    """Which of a gauge's heights has a target, and what that is."""
    trains = run.case.trains
    if len(trains) == 1 and trains[0].is_regular and trains[0].height:
        return "mean_height", trains[0].height
    if trains and len(run.seas) == len(trains) and not any(t.is_transient for t in trains):
        variance = sum(float((sea["amplitude"] ** 2).sum()) / 2 for sea in run.seas.values())
        return "hm0", 4 * math.sqrt(variance)
    return None


def gauge_table(request: Request) -> Table:
    run, window = request.run, request.gauge_window
    axes = "x" if run.is_flume else "xy"
    headings = ["Gauge", *(f"{axis} (m)" for axis in axes), *_COLUMNS.values()]
    caption = f"Statistics, {window} ({window.reason})"
    if target := _target_height(run):
        name = _COLUMNS[target[0]].split()[0]
        headings.append(f"{name} / target")
        caption += f". The target's {name} is {target[1]:.3g} m"
    rows = []
    for gauge in gauge_rows(request):
        place = run.case.frame.on_map(gauge["x"], gauge["y"])[: len(axes)]
        cells = [f"{round(along, 3) + 0.0:.10g}" for along in place]
        cells += [_cell(gauge[key]) for key in _COLUMNS]
        if target:
            cells.append(_cell(gauge[target[0]] and gauge[target[0]] / target[1], ".2f"))
        rows.append([gauge["name"], *cells])
    return Table(caption, headings, rows)


def health(run: Run) -> dict[str, str]:
    figures = run_figures(run)
    if not figures["steps"]:
        raise UnsuitableError("the run has not taken a step")
    facts = {
        "Steps": f"{figures['steps']}, to t = {figures['end']:.6g} s",
        "Iterations": "{mean:.1f} a step, and {max} at most".format(**figures["iterations"]),
        "Residual": f"{_cell(figures['max_residual'], '.1e')} at most",
    }
    for name, scale in (("energy", "initial energy"), ("volume", "displaced volume")):
        budget = figures[name]
        first, last = (_cell(budget[key], ".4g") for key in ("initial", "final"))
        remark = budget_remark(budget, scale)
        facts[name.title()] = f"From {first} to {last} {pretty_units(budget['units'])}{remark}"
    return facts
