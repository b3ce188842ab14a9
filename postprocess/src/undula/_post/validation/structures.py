"""Chen's cylinder, Seelig's breakwaters and Lin's porous dam."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from undula._dispersion import wavenumber
from undula._post.measurements import Layout
from undula._post.validation import measures, readings
from undula._post.validation.experiment import (
    Case,
    Comparison,
    Experiment,
    Family,
    Panel,
    Score,
    percent_error,
)
from undula._post.validation.tables import LaboratoryTable
from undula._result import open_group

_START_UP, _COUNTED = 20, 150  # peak periods
_SMOOTH = 1
_MOUNDS = {_SMOOTH: (0.3, "smooth"), 4: (0.4, "rubble"), 5: (0.4, "low rubble")}
"""The width of the crest in metres, and the kind, of each of Seelig's breakwaters."""


def chen(result: Path, case: Case, folder: Path, layout: Layout) -> Comparison:
    table = LaboratoryTable(folder / "force.csv", layout)
    time, measured = table.headed("t_s"), table.headed("force_N")
    table.tell_reading()
    period = case["waves"]["period"]
    own_time, half = readings.series(result, "loads", "fx")
    own_time = own_time - own_time[-1] + time[-1] + 1.1 * period
    shift = measures.time_shift((own_time, 2 * half), (time, measured), period)
    model = measures.between((own_time - shift, 2 * half), time[0] - 0.1, time[-1] + 0.1)
    scores = [
        percent_error("greatest force", model[1].max(), measured.max(), 7),
        percent_error("least force", model[1].min(), measured.min(), 7),
        Score(
            "rms error / greatest force",
            100 * measures.misfit(model, (time, measured)) / measured.max(),
            7,
            "%",
            1,
        ),
    ]
    panel = Panel("force along the waves", "time (s)", model, (time, measured), scores[-1])
    return Comparison(scores, [panel], "force (N)", discrete=True)


class _Test(NamedTuple):
    """A row of Seelig's table, in metres and seconds."""

    breakwater: float
    kt: float
    depth: float
    freeboard: float
    hm0: float
    period: float


def _read_tests(folder: Path, layout: Layout) -> list[_Test]:
    table = LaboratoryTable(folder / "tests.csv", layout)
    kinds, kt = table.numbers("breakwater"), table.numbers("kt")
    depth, freeboard, hm0 = map(table.metres, ("depth", "freeboard", "hm0"))
    period = table.headed("tp_s")
    table.require(np.isin(kinds, list(_MOUNDS)), "the breakwater must be 1, 4 or 5")
    table.require(np.min([depth, hm0, period], axis=0) > 0, "the sea needs sizes over zero")
    table.tell_reading()
    rows = np.transpose([kinds, kt, depth, freeboard, hm0, period])
    return sorted(_Test(*row) for row in rows.tolist())


def _flume(case: Case, test: _Test) -> Case:
    omega = 2 * math.pi / test.period
    length = 2 * math.pi / float(wavenumber(omega, test.depth, measures.GRAVITY))
    mound = case["structures"][0] | {"crest": test.freeboard}
    mound["x"] = [0, _MOUNDS[int(test.breakwater)][0]]
    if test.breakwater == _SMOOTH:
        del mound["porosity"], mound["stone"]
    toe = mound["x"][1] + mound["slope"] * (test.depth + test.freeboard)
    # Each zone takes two wavelengths.
    end, start = (_START_UP + _COUNTED) * test.period, _START_UP * test.period
    gauges = {"points": [toe + share * length for share in (0.3, 0.55, 0.8)], "start": start}
    return case | {
        "domain": {"x": [-toe - 2.5 * length, toe + 3 * length]},
        "bathymetry": {"depth": test.depth},
        "structures": [mound],
        "waves": case["waves"] | {"hs": test.hm0, "tp": test.period, "repeat": end},
        "time": {"end": end},
        "output": {"gauges": gauges, "statistics": {"start": start}},
    }


def seelig_members(case: Case, folder: Path, layout: Layout) -> list[Case]:
    return [_flume(case, test) for test in _read_tests(folder, layout)]


def _transmission(result: Path) -> float:
    behind = np.mean([4 * eta.std() for _, eta in readings.gauge_series(result).values()])
    with open_group(result, "statistics") as maps:
        return float(behind / maps.attrs["incident_hm0"])


def seelig(results: list[Path], folder: Path, layout: Layout) -> Comparison:
    kinds, measured = np.array([test[:2] for test in _read_tests(folder, layout)]).T
    model = np.array(list(map(_transmission, results)))
    scores, panels = [Score("transmission, rms error", measures.rms(model - measured), 0.08)], []
    for kind, (_, name) in _MOUNDS.items():
        if not (chosen := kinds == kind).any():
            continue
        scores.append(Score(f"{name}, rms error", measures.rms((model - measured)[chosen])))
        order = np.arange(1.0, chosen.sum() + 1)
        curves = (order, model[chosen]), (order, measured[chosen])
        x_label = "test, in the order of the measured transmission"
        panels.append(Panel(name, x_label, *curves, scores[-1], scattered=True))
    return Comparison(scores, panels, "Hm0 behind / incident", discrete=True)


def lin(result: Path, case: Case, folder: Path, layout: Layout) -> Comparison:
    table = LaboratoryTable(folder / "profiles.csv", layout)
    time, x, level = table.headed("t_s"), table.metres("x"), table.metres("level")
    table.tell_reading()
    levels = (readings.snapshots(result).isel(y=0) + case["bathymetry"]["depth"]).fillna(0)
    nodes, scale = levels["x"].values, 100 / float(levels[0].max())
    panels, errors = [], []
    for moment in np.unique(time[time > 0]):
        model = levels.sel(time=moment, method="nearest").values
        measured = x[time == moment], level[time == moment]
        errors.append(scale * (np.interp(measured[0], nodes, model) - measured[1]))
        error = Score(f"t = {moment:g} s", measures.rms(errors[-1]), None, "%", 1)
        panels.append(Panel(error.label, "x (m)", (nodes, model), measured, error))
    misses = np.concatenate(errors)
    scores = [
        Score("level, rms error / initial depth", measures.rms(misses), 5, "%", 1),
        Score("level, greatest error / initial depth", np.abs(misses).max(), None, "%", 1),
    ]
    return Comparison(scores, panels, "level (m)", discrete=True)


STRUCTURE_EXPERIMENTS = (
    # Half of the basin is run, and the load is doubled. The data are in
    # Benchmark/refdata/wave_forces, and their peaks scatter by 2%.
    Experiment(
        "chen",
        chen,
        """Regular waves of 1.22 s and 70 mm meet a cylinder 0.25 m wide, in 0.505 m of water. The
        force on it is compared over the last periods. The measurement's clock has no known start,
        so a time shift is fitted.""",
        """Published by Chen, Zang, Hillis, Morgan and Plummer, Ocean Eng. 88 (2014), digitised.
        Data: [REEF3D](https://github.com/REEF3D/REEF3D).""",
        "chen_2014_cylinder_force",
        ("force.csv",),
    ),
    # Each mound has its front slope on both sides. Hm0 behind is the mean of three gauges, at all
    # frequencies. The data are that repository's Database.csv.
    Experiment(
        "seelig",
        Family(seelig_members, seelig),
        """Random seas pass a smooth breakwater and two of rubble, with crests under and above
        water. A JONSWAP spectrum, a level bed and uniform stone with a porosity of 0.4 are assumed.
        The transmission is Hm0 behind the breakwater over the incident Hm0, for 150 peak
        periods.""",
        """Measured by W. N. Seelig, US Army Corps of Engineers (1980). Data:
        [Y-YH1](https://github.com/Y-YH1/LightGBM-LCS-Wave-Transmission) (no licence file).""",
        "seelig_1980_transmission",
        ("tests.csv",),
    ),
    # The data are in tutorials/CR35_dambreak.
    Experiment(
        "lin",
        lin,
        """Water 0.35 m deep is released against a block of crushed rock. The authors of the drag
        law fitted it to this experiment among others, so this is no independent check. The level is
        compared at five times, in the rock too.""",
        """Measured by P. Lin (1998), digitised; see Liu, Lin, Chang and Sakakiyama (1999). Data:
        [olaFlow](https://github.com/phicau/olaFlow).""",
        "lin_1998_porous_dam_break",
        ("profiles.csv",),
    ),
)
