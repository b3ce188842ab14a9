"""Small studies and runs for the tests of answers."""

import subprocess

import yaml

from solver import PROGRAM


def flume(**changes):
    """A low sea, 71 m long at its peak, in a flume that ends in a zone."""
    return {
        "title": "A <flume> & its sea",
        "domain": {"x": [0, 600]},
        "bathymetry": {"depth": 10},
        "waves": {"type": "jonswap", "hs": 0.1, "tp": 8},
        "boundaries": {"west": "generation", "east": "absorption"},
        "time": {"end": 900},
        "output": {"gauges": {"points": {"a": [250]}}, "berths": {"quay": [160, 440]}},
    } | changes


def program(*words, status=0):
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done


def run(case, output, *options, status=0):
    """Returns the result, or the study's folder."""
    source = output.with_suffix(".yaml")
    source.write_text(yaml.safe_dump(case, sort_keys=False))
    program("run", source, "-o", output, "--quiet", *options, status=status)
    return output
