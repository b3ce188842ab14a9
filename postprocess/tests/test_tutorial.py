"""The tutorial's commands and code, as a newcomer would type them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import undula
from test_end_to_end import PROGRAM, ROOT, pytestmark  # noqa: F401


def follow(page, folder):
    """Returns all that the steps printed. Those of the installation are CI's to try."""
    path = os.pathsep.join([str(PROGRAM.parent), str(Path(sys.executable).parent), os.defpath])
    printed = ""
    steps = re.findall(r"(.*?)```(\w+)\n(.*?)```", page, flags=re.DOTALL)
    for before, language, code in steps:
        if language == "yaml":
            (folder / re.search(r"Save this as `(.+?)`", before)[1]).write_text(code)
        elif language != "console":
            runner = {"sh": ["bash", "-e"], "python": [sys.executable]}[language]
            done = subprocess.run(
                [*runner, "-c", code],
                cwd=folder,
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == 0, code + done.stderr
            printed += done.stdout + done.stderr
    return printed


def test_it_ends_with_the_sea_asked_for_and_shelter_behind_the_breakwater(tmp_path):
    printed = follow((ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), tmp_path)
    assert "warning" not in printed.lower(), printed
    hm0 = {name: float(value) for name, value in re.findall(r"Hm0 (\w+): ([\d.]+) m", printed)}
    # Seventeen peak periods of a random sea scatter by about a fifth.
    assert 0.6 < hm0["offshore"] < 1.4
    assert hm0["sheltered"] < 0.6 * hm0["offshore"]
    with undula.open(tmp_path / "beach.h5") as result:
        assert result.attrs["status"] == "complete"
        assert result.time[-1] == 220
    for name in ["setup.png", "beach.html", "hm0.tif", "gauges.csv", "beach.xdmf"]:
        assert (tmp_path / name).stat().st_size > 500


def test_the_python_guide_runs(tmp_path):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    printed = follow("```sh\nundula init shoaling_flume\n```\n" + page, tmp_path)
    assert "warning" not in printed.lower(), printed
    with undula.open(tmp_path / "shoaling_flume.h5", group="gauges") as gauges:
        heights = undula.wave_heights(gauges.eta.sel(time=slice(30, None))).mean_height
        assert heights.sel(gauge="deep") == pytest.approx(0.03, rel=0.03)
    with undula.open(tmp_path / "hump.h5") as result:
        assert result.depth.min() == pytest.approx(0.5)
