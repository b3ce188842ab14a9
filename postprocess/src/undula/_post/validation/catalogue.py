"""The experiments, with what the page says of each."""

from undula._post.validation import comparisons
from undula._post.validation.experiment import Experiment
from undula._post.validation.shore_catalogue import SHORE_EXPERIMENTS
from undula._post.validation.structures import STRUCTURE_EXPERIMENTS

_WHALIN = """Regular waves of amplitude a0 = {a0} mm, the nominal one, focus over a semicircular
shoal. Harmonics on the centre line are fitted to the run's last four periods and compared at the
measured points. Nothing is adjusted."""
_WHALIN_SOURCE = """Measured by R. W. Whalin, *The limit of applicability of linear wave refraction
theory in a convergence zone*, US Army Waterways Experiment Station, 1971. The points are digitised
from a figure in Ricchiuto and Filippini, J. Comput. Phys. 271 (2014), and neighbours scatter by
10% or more. Published in `code/data/semi_shoal` of <https://github.com/cwittens/2025_Hyp_SGN_2D>
(MIT licence, © 2025 Collin Wittenstein, Vincent Marks, Mario Ricchiuto and Hendrik Ranocha)."""

_WHALIN_MISS = """ The model keeps too much in the first harmonic and too little in the second.
Wider zones, a longer run, another mean flow or a piston in place of the zone leave the error at
0.24 to 0.26, and laminar friction would take only 3% off the wave. But the tank had a free second
harmonic: before the slope that harmonic measured 0.19 a0, where the bound one is 0.06 a0. Adding a
free wave of 0.18 a0 gives errors from 0.18 to 0.31, depending on its phase. The data have no
phases, so none is added."""


def _whalin(period: int, a0: float, remark: str = "") -> Experiment:
    return Experiment(
        f"whalin-{period}s",
        comparisons.whalin,
        _WHALIN.format(a0=a0) + remark,
        _WHALIN_SOURCE if period == 1 else "The source is that for T = 1 s.",
        "whalin_1971_shoal",
        (f"harmonics_T{period}s.csv",),
    )


_DINGEMANS = Experiment(
    "dingemans",
    comparisons.dingemans,
    """Regular waves of 2.857 s and the nominal amplitude, 20 mm, cross a submerged bar and release
    free harmonics. The last five periods of each record are compared. The paddle's start was not
    recorded, so one time shift is fitted at the first gauge and applied to all six.""",
    """Measured at Delft Hydraulics and reported by M. W. Dingemans, *Comparison of computations
    with Boussinesq-like models and laboratory measurements*, report H1684.12, 1994. Published as
    `data/Dingemans.csv` in <https://github.com/NumericalMathematics/DispersiveShallowWater.jl>
    (MIT licence, © 2023-present Joshua Lampert and contributors).""",
    "dingemans_1994_bar",
    ("gauges.csv",),
)

_BERKHOFF = Experiment(
    "berkhoff",
    comparisons.berkhoff,
    """Regular waves of 1 s and H0 = 46.4 mm focus behind an elliptic shoal on an oblique slope. H
    is the height from crest to trough of the mean wave (five harmonics) in the run's last four
    periods, compared at every measured point. The model's slope stops at a depth of 0.1 m, beyond
    the sections. Nothing is adjusted.""",
    """Measured by J. C. W. Berkhoff, N. Booy and A. C. Radder, Coastal Eng. 6 (1982), 255-279.
    Published in `examples/berkhoff/postprocessing` of <https://github.com/JimKirby/NHWAVE>
    (BSD 2-Clause licence, © 2016 Jim Kirby, NHWAVE Development Group).""",
    "berkhoff_1982_shoal",
    ("sections.csv",),
)

_FOCUSED_GROUP = Experiment(
    "focused-group",
    comparisons.focused_group,
    """The measured velocity of a piston drives a flume 1 m deep, as a flux through a fixed wall,
    and the waves focus 50 m away. Neither amplitude nor time is adjusted. Each gauge is compared
    over the ten seconds around its highest measured crest.""",
    """Test 202002, generally attributed to MARIN (Maritime Research Institute Netherlands). The
    source does not name the experimenters, and points to Gagarina et al. (2014),
    doi:10.1016/j.jcp.2014.06.035. Published by a project of the University of Leeds and MARIN in
    `TCs3Dwavetank2022ff/202002` of <https://github.com/obokhove/EagreEUEID20202023>, which has no
    licence file.""",
    "marin_202002_focused_group",
    ("gauges.csv", "piston.csv"),
)

_BENJAMIN_FEIR = Experiment(
    "benjamin-feir",
    comparisons.benjamin_feir,
    """A steady wave with ε = ka = 0.1 and kh = 2π carries two small sidebands at μ = Δk/k = 0.2.
    The growth rate is the slope of the logarithm of their geometric mean over the second half of
    the run.""",
    """The reference is Dysthe's equation with a bed under its mean flow. Linearised about a
    uniform wave, it gives (rate/ω)² = (μ²/8) (ε² (1 − μ coth μkh) − μ²/8) − ε⁴μ²/16, where ω is the
    linear frequency. It is itself an expansion in ε and μ, so an exact solver differs from it.
    The tests check this rate against the eigenvalues of the equation, whose coefficients for deep
    water agree with those that an independent solver documents.""",
)

_SOLITARY_COLLISION = Experiment(
    "solitary-collision",
    comparisons.solitary_collision,
    """Two solitary waves of ε = H/h = 0.2 meet head on. The run-up is the highest elevation midway
    between them.""",
    """The reference is Su and Mirie's third-order theory, run-up / h = 2ε + ε²/2 + 3ε³/4. The
    first two terms agree with two independent programs that cite them. The third, which is 1.4% of
    the run-up here, has not been confirmed from a source.""",
)

_WHALINS = (
    _whalin(1, 19.5, " The first harmonic measured before the slope is 21 to 26 mm."),
    _whalin(2, 7.5),
    _whalin(3, 6.8, _WHALIN_MISS),
)
_OTHERS = (_DINGEMANS, _BERKHOFF, _FOCUSED_GROUP, _BENJAMIN_FEIR, _SOLITARY_COLLISION)
EXPERIMENTS = {
    experiment.name: experiment
    for experiment in (*_WHALINS, *_OTHERS, *SHORE_EXPERIMENTS, *STRUCTURE_EXPERIMENTS)
}
