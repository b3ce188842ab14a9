"""Breaking waves compared with measurements."""

from pathlib import Path

import numpy as np
from scipy.stats import skew

from undula._post.measured_table import Layout
from undula._post.validation import measures
from undula._post.validation.experiment import Comparison, Panel, Score
from undula._post.validation.readers import gauge_series, read_records
from undula._post.validation.runs import Case
from undula._result import open_group

_LEAST_JUDGED_DEPTH = 50
"""In mm."""


def mase_kirby(result: Path, case: Case, folder: Path, layout: Layout) -> Comparison:
    series = gauge_series(result)
    x = np.array(list(series))
    depths = [round(470 - 50 * position) for position in series]
    names = [f"eta_h{depth:03d}mm" for depth in depths]
    clocks, records = zip(*read_records(folder / "gauges.csv", names, layout), strict=True)
    time = clocks[0] - case["waves"]["start"]
    window = time >= case["output"]["statistics"]["start"]
    measured = np.array(records)[:, window]
    model = np.array([measures.sample(curve, time[window]) for curve in series.values()])

    misses = 100 * (model.std(axis=1) / measured.std(axis=1) - 1)
    errors = [
        Score(
            f"Hm0 in {depth} mm of water",
            float(miss),
            10 if depth >= _LEAST_JUDGED_DEPTH else None,
            "%",
            1,
        )
        for depth, miss in zip(depths, misses, strict=True)
    ]
    worst = max((e for e in errors if e.goal is not None), key=lambda e: abs(e.value))
    shape = np.asarray(skew(measured, axis=1), dtype=np.float64)
    skewness = Score("skewness, rms error", measures.rms(skew(model, axis=1) - shape))
    with open_group(result, "statistics") as maps:
        line = maps.isel(y=0).sel(x=slice(0, x[-1] + 0.1))
        heights, shapes = ((line["x"].values, line[name].values) for name in ("hm0", "skewness"))
    toe = 4 * measured[0].std()
    panels = [
        Panel(
            "Hm0 over that measured at the toe",
            "x (m)",
            (heights[0], heights[1] / toe),
            (x, 4 * measured.std(axis=1) / toe),
            worst,
        ),
        Panel("skewness", "x (m)", shapes, (x, shape), skewness),
    ]
    level = 1000 * (model[-1].mean() - measured[-1].mean())
    set_up = Score(f"mean level in {depths[-1]} mm of water, error", level, None, " mm", 1)
    return Comparison([*errors, skewness, set_up], panels, "", discrete=True)
