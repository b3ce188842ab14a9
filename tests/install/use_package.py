"""Run by `inside_bare`, in a new environment and a folder that holds the commands' results."""

import sys
from importlib.metadata import files
from pathlib import Path

import numpy as np

import _undula
import undula

assert Path(undula.__file__).is_relative_to(sys.prefix)
assert Path(_undula.__file__).is_relative_to(sys.prefix)

result = undula.run("standing_wave.yaml")
assert float(result.eta.std()) > 0
for other in ("by_cmake.h5", "by_pip.h5"):
    assert result.eta.equals(undula.open(other).eta), other

simulation = undula.Simulation("standing_wave.yaml")
simulation.step(10)
np.testing.assert_allclose(
    simulation.eta, result.eta.sel(time=simulation.time, method="nearest"), atol=1e-7
)

notices = [file.name for file in files("undula") if file.parent.name == "bundled"]
for library in ("libcsv", "libgomp", "libhdf5", "libicu", "libnetcdf", "nanobind"):
    assert any(name.startswith(library) for name in notices), library
