"""The experiments, with what the page says of each."""

from undula._post.validation import comparisons
from undula._post.validation.experiment import Experiment
from undula._post.validation.shore_catalogue import SHORE_EXPERIMENTS
from undula._post.validation.structures import STRUCTURE_EXPERIMENTS

# The data are in code/data/semi_shoal.
_WHALIN = """Regular waves of the nominal amplitude a0 = 19.5 mm focus over a semicircular shoal;
the tank measured 21 to 26 mm before the slope. The amplitudes of the harmonics in the last four
periods are compared along the centre line."""
_WHALIN_SOURCE = """Measured by R. W. Whalin, US Army Waterways Experiment Station (1971). The
points are digitised from Ricchiuto and Filippini, J. Comput. Phys. 271 (2014), and scatter by 10%
or more. Data: [2025_Hyp_SGN_2D](https://github.com/cwittens/2025_Hyp_SGN_2D) (MIT licence, © 2025
Wittenstein, Marks, Ricchiuto and Ranocha)."""

# Wider zones, a longer run, another mean flow or a piston leave the error at 0.24 to 0.26, and
# laminar friction would take only 3% off the wave. Before the slope the second harmonic measured
# 0.19 a0, where the bound one is 0.06 a0. A free wave of 0.18 a0 gives errors from 0.18 to 0.31,
# depending on its phase.
_WHALIN_MISS = """The shoal and the source are the same, with a0 = 6.8 mm. Undula keeps too much in
the first harmonic and too little in the second. The tank also had a free second harmonic, which the
run leaves out because its phase is unknown."""


def _whalin(period: int, method: str, source: str = "") -> Experiment:
    return Experiment(
        f"whalin-{period}s",
        comparisons.whalin,
        method,
        source,
        "whalin_1971_shoal",
        (f"harmonics_T{period}s.csv",),
    )


# The shift is fitted at the first gauge. The data are that repository's data/Dingemans.csv.
_DINGEMANS = Experiment(
    "dingemans",
    comparisons.dingemans,
    """Regular waves of 2.857 s and 20 mm amplitude cross a submerged bar and release free
    harmonics. The paddle's start was not recorded, so one time shift is fitted for all six gauges.
    The last five periods are compared: each gauge's rms error is divided by the rms of its
    record.""",
    """Measured at Delft Hydraulics: M. W. Dingemans, report H1684.12 (1994). Data:
    [DispersiveShallowWater.jl](https://github.com/NumericalMathematics/DispersiveShallowWater.jl)
    (MIT licence, © 2023-present Joshua Lampert and contributors).""",
    "dingemans_1994_bar",
    ("gauges.csv",),
)

# The model's slope stops at a depth of 0.1 m, beyond the sections. The data are in
# examples/berkhoff/postprocessing.
_BERKHOFF = Experiment(
    "berkhoff",
    comparisons.berkhoff,
    """Regular waves of 1 s and height H0 = 46.4 mm focus behind an elliptic shoal on an oblique
    slope. The height H of the mean wave in the last four periods is compared along eight
    sections.""",
    """Measured by Berkhoff, Booy and Radder, Coastal Eng. 6 (1982). Data:
    [NHWAVE](https://github.com/JimKirby/NHWAVE) (BSD 2-Clause licence, © 2016 Jim Kirby, NHWAVE
    Development Group).""",
    "berkhoff_1982_shoal",
    ("sections.csv",),
)

# The data are in TCs3Dwavetank2022ff/202002, and do not name the experimenters.
_FOCUSED_GROUP = Experiment(
    "focused-group",
    comparisons.focused_group,
    """A piston's measured velocity drives a flume 1 m deep, and the waves focus 50 m away. Each
    gauge is compared over the ten seconds around its highest measured crest.""",
    """Test 202002 is attributed to MARIN; see Gagarina et al., doi:10.1016/j.jcp.2014.06.035. Data:
    [University of Leeds and MARIN](https://github.com/obokhove/EagreEUEID20202023) (no licence
    file).""",
    "marin_202002_focused_group",
    ("gauges.csv", "piston.csv"),
)

# Dysthe's coefficients for deep water agree with those that an independent solver documents.
_BENJAMIN_FEIR = Experiment(
    "benjamin-feir",
    comparisons.benjamin_feir,
    """Two small sidebands grow on a steady deep-water wave of steepness ka = 0.1. Their growth rate
    is fitted over the second half of the run.""",
    """The reference is Dysthe's equation, which is itself an approximation.""",
)

# The theory's first two terms agree with two independent programs that cite them.
_SOLITARY_COLLISION = Experiment(
    "solitary-collision",
    comparisons.solitary_collision,
    """Two solitary waves, each a fifth of the depth high, meet head on. The run-up is the highest
    elevation midway between them.""",
    """The reference is Su and Mirie's third-order theory. Its last term, 1.4% of the run-up, has
    not been confirmed from a source.""",
)

_WHALINS = (
    _whalin(1, _WHALIN, _WHALIN_SOURCE),
    _whalin(2, "The shoal and the source are the same, with a0 = 7.5 mm."),
    _whalin(3, _WHALIN_MISS),
)
_OTHERS = (_DINGEMANS, _BERKHOFF, _FOCUSED_GROUP, _BENJAMIN_FEIR, _SOLITARY_COLLISION)
EXPERIMENTS = {
    experiment.name: experiment
    for experiment in (*_WHALINS, *_OTHERS, *SHORE_EXPERIMENTS, *STRUCTURE_EXPERIMENTS)
}
