"""Undula simulates fully nonlinear water waves: run cases, and open and analyse their results."""

from importlib.metadata import version as _version

from undula._answers import agitation, converge, extremes, resonance
from undula._errors import (
    IncompleteResultWarning,
    InputError,
    NumericalError,
    ResourceError,
    ResultError,
    SimulationWarning,
)
from undula._heights import crest_exceedance, wave_heights, zero_crossing
from undula._reflection import reflection, reflection_by_frequency
from undula._result import open
from undula._run import run
from undula._shore import flooding, overtopping, runup
from undula._simulation import Simulation
from undula._spectra import harmonics, spectrum
from undula._tide import without_tide

__version__ = _version("undula")

__all__ = [
    "IncompleteResultWarning",
    "InputError",
    "NumericalError",
    "ResourceError",
    "ResultError",
    "Simulation",
    "SimulationWarning",
    "__version__",
    "agitation",
    "converge",
    "crest_exceedance",
    "extremes",
    "flooding",
    "harmonics",
    "open",
    "overtopping",
    "reflection",
    "reflection_by_frequency",
    "resonance",
    "run",
    "runup",
    "spectrum",
    "wave_heights",
    "without_tide",
    "zero_crossing",
]
