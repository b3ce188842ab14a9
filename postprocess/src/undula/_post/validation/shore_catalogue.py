"""The experiments on shores and breakers, with what the page says of each."""

from undula._post.validation import (
    breaking_groups,
    overtopping,
    shore_theory,
    solitary_run_up,
    surf,
)
from undula._post.validation.experiment import Experiment, Family

_CARRIER_GREENSPAN = Experiment(
    "carrier-greenspan",
    shore_theory.carrier_greenspan,
    """A wave of 45 s stands on a frictionless 1:50 beach without breaking. The water's edge is
    compared over the last two periods.""",
    """The reference is the exact shallow-water solution in J. Fluid Mech. 4 (1958).""",
)

_THACKER = Experiment(
    "thacker",
    shore_theory.thacker,
    """A lake circles in a frictionless parabolic bowl, so its shore crosses the grid in every
    direction. Its centre of mass should keep to one orbit for the three periods of the run.""",
    """Thacker's exact solution (1981) loses no energy.""",
)

_DAM_BREAK = Experiment(
    "dam-break",
    Family(shore_theory.dam_breaks, shore_theory.dam_break),
    """A reservoir 1 m deep is released into shallower water, making bores with Froude numbers from
    1.3 to 3.1. Each bore's speed is fitted to its front's positions from 8 s to 24 s.""",
    """The reference is Stoker's solution, which lacks a real weak bore's undulations.""",
)

_LONG_WAVE_BEACH = Experiment(
    "long-wave-beach",
    shore_theory.long_wave_beach,
    """A low wave of 100 s meets a frictionless 1:20 beach, under swell of 10 s. Its incident and
    reflected parts are fitted to three gauges, over its last three periods.""",
    """The long wave does not break, so theory reflects all of it.""",
)

# The run-up is in ptha's propagation/SWALS/examples/nthmp. The profiles, which look digitised, are
# in REEF3D's Benchmark/refdata/waves.
_SYNOLAKIS = Experiment(
    "synolakis",
    Family(solitary_run_up.members, solitary_run_up.compare),
    """Solitary waves with heights H from 0.005 to 0.63 of the depth d run up a 1:19.85 beach. Each
    measured profile is compared with the snapshot that fits it best, since its time is unknown.
    Every measured run-up is repeated at its own depth.""",
    """Measured by C. E. Synolakis, J. Fluid Mech. 185 (1987); similar runs differ by about 5%.
    Data: [Geoscience Australia](https://github.com/GeoscienceAustralia/ptha) and
    [REEF3D](https://github.com/REEF3D/REEF3D).""",
    "synolakis_1987_runup",
    ("runup.csv", "profiles.csv"),
)

# The data, in car_hansen_svendsen/postprocessing, scatter by about 2% in height and 0.2 mm in
# level.
_HANSEN_SVENDSEN = Experiment(
    "hansen-svendsen",
    surf.hansen_svendsen,
    """Regular waves of 3.33 s and 41 mm shoal and plunge on a 1:34.26 beach. Heights and mean
    levels are compared over the last five periods.""",
    """Test 031041 of Buhr Hansen and Svendsen, Technical University of Denmark (1979), digitised.
    Data: [FUNWAVE's benchmarks](https://github.com/fengyanshi/BENCHMARK_FUNWAVE) (no stated
    licence).""",
    "hansen_svendsen_1979_plunging",
    ("heights.csv",),
)

# The data are in benchmarks/car_mase_kirby.
_MASE_KIRBY = Experiment(
    "mase-kirby",
    surf.mase_kirby,
    """Irregular waves with Hm0 = 66 mm break on a 1:20 beach. The record at its toe makes the
    waves. Hm0 is judged at all gauges but the shallowest. The last 730 s are compared.""",
    """Run 2 of Mase and Kirby, Proc. 23rd Int. Conf. Coastal Eng. (1992). Data:
    [FUNWAVE-TVD](https://github.com/fengyanshi/FUNWAVE-TVD) (Simplified BSD licence, © 2016 FUNWAVE
    Development Team).""",
    "mase_kirby_1992_irregular",
    ("gauges.csv",),
)

# The set-up is judged 0.01 m from the still shoreline. The data, in validation/longshore.py, round
# levels to 1 mm.
_VISSER = Experiment(
    "visser",
    surf.visser,
    """Regular waves of 1.02 s and 78 mm break on a 1:20 beach at 15.4° to its normal, and drive a
    current along it. The current and the set-up are means along the shore, over the last 20 of 200
    periods.""",
    """Experiment 4 of P. J. Visser, Delft (1991), tabulated in Kraus and Larson's NMLONG report.
    Data: [NHFOAM](https://github.com/msnouri/NHFOAM).""",
    "visser_1991_longshore_current",
    ("experiment4.csv",),
)

# The data are that repository's Data/CLASH.csv.
_CLASH = Experiment(
    "clash",
    Family(overtopping.members, overtopping.compare),
    """Random seas overtop smooth dikes of 1:4 and 1:2.5. Every test with a discharge over 0.1
    litres a second per metre is run, for 300 peak periods of an assumed JONSWAP spectrum. The
    factor of error is exp(rms of ln(model / measured)).""",
    """Compiled from unnamed laboratories by the European project CLASH (2005). Data:
    [engrprecious](https://github.com/engrprecious/Wave-Overtopping-Bayesian-Network) (no licence
    file).""",
    "clash_2005_overtopping_mild_dikes",
    ("tests.csv",),
)

# S is the sum of the amplitudes times the wavenumber at 0.88 Hz. The groups are listed in
# Benchmark/refdata/waves/rapp_melville.
_RAPP_MELVILLE = Experiment(
    "rapp-melville",
    Family(breaking_groups.members, breaking_groups.compare),
    """A group of steepness S focuses and breaks in 0.6 m of water. Its loss of energy is measured
    against a group that does not break. A group that barely spills loses too much on a fine grid.
    There a change of 1% in its height moves the loss by three or four percentage points.""",
    """Rapp and Melville's abstract, Phil. Trans. R. Soc. A 331 (1990), gives losses from 10% for
    spilling to 25% for plunging. The groups are Derakhti and Kirby's (2016), from
    [REEF3D](https://github.com/REEF3D/REEF3D).""",
)

SHORE_EXPERIMENTS = (
    _CARRIER_GREENSPAN,
    _THACKER,
    _DAM_BREAK,
    _LONG_WAVE_BEACH,
    _SYNOLAKIS,
    _HANSEN_SVENDSEN,
    _MASE_KIRBY,
    _VISSER,
    _CLASH,
    _RAPP_MELVILLE,
)
