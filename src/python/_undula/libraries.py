"""What to install when the solver cannot be loaded."""

import re

# Development packages keep their names from one release to the next, and bring the library.
_PACKAGES = {
    "libcsv": "libcsv-dev",
    "libfmt": "libfmt-dev",
    "libgomp": "libgomp1",
    "libhdf5": "libhdf5-dev",
    "libicu": "libicu-dev",
    "libmd.": "libmd-dev",
    "libmuparser": "libmuparser-dev",
    "libnetcdf": "libnetcdf-dev",
    "libomp": "libomp-dev",
    "libpolyclipping": "libpolyclipping-dev",
    "libstdc++": "libstdc++6",
    "libudunits2": "libudunits2-dev",
    "libyaml-cpp": "libyaml-cpp-dev",
    "libz.": "zlib1g-dev",
}
_REBUILD = "build Undula on this machine, with `pip install .` in its source"


def explain(error: Exception) -> str:
    """Turn the dynamic loader's complaint into advice."""
    missing = re.search(r"([^\s/]+): cannot open shared object file", str(error))
    for prefix, package in _PACKAGES.items():
        if missing and missing[1].startswith(prefix):
            return (
                f"Undula's solver needs the system library {missing[1]}. On Debian or Ubuntu, "
                f"run `apt-get install {package}`. If that has another version, {_REBUILD}."
            )
    return f"Undula's solver cannot be loaded: {error}. To mend that, {_REBUILD}."
