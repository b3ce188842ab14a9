"""The experiments' cases on two grids, and running them."""

import hashlib
import json
import subprocess
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import yaml

from undula._errors import ProgramError, ResultError
from undula._post.files import replacing
from undula._post.measurements import UNSTATED, Layout
from undula._post.refinement import finer_grid
from undula._post.validation.experiment import Case
from undula._post.validation.readings import stored_case
from undula._post.words import note
from undula._result import open_group

GRIDS = ("coarse", "fine")
REFINEMENT = 1.5
"""The factor by which the fine grid divides the coarse one's spacings, in x, y, z and time."""


def load_case(name: str, folder: Path, layout: Layout = UNSTATED) -> Case:
    """A packaged case, with the files that it names taken from `folder`."""
    source = files("undula._post.validation") / "cases" / f"{name}.yaml"
    case: Case = yaml.safe_load(source.read_text(encoding="utf-8"))
    for entry in _entries_with_files(case):
        entry["file"] = str((folder / entry["file"]).resolve())
        entry |= layout.given()
    return case


def refined(case: Case, coarse: Path) -> Case:
    """A case on the fine grid. Its coarse result says what grid and step the program chose."""
    stored = stored_case(coarse)
    grid = finer_grid(stored, REFINEMENT)
    step = float(stored["time"]["step"]) / REFINEMENT
    return case | {"grid": grid, "time": case["time"] | {"step": step}}


def _entries_with_files(case: Case) -> list[Case]:
    entries = [*case.get("boundaries", {}).values(), case.get("waves")]
    return [entry for entry in entries if isinstance(entry, dict) and "file" in entry]


def _fingerprint(case: Case, program: str, options: list[str]) -> str:
    """A hash of all that a result depends on, with the program's bytes and not its version."""
    digest = hashlib.sha256(json.dumps([case, options], sort_keys=True).encode())
    digest.update(Path(program).read_bytes())
    for entry in _entries_with_files(case):
        digest.update(Path(entry["file"]).read_bytes())
    return digest.hexdigest()[:12]


def _is_complete(result: Path) -> bool:
    try:
        with open_group(result) as dataset:
            return bool(dataset.attrs["status"] == "complete")
    except (FileNotFoundError, ResultError):
        return False


@dataclass(frozen=True)
class Runner:
    program: str
    options: list[str]
    work: Path

    def result(self, label: str, case: Case) -> Path:
        """The result of a case, which is run unless the work folder already has it."""
        result = self.work / f"{label}-{_fingerprint(case, self.program, self.options)}.h5"
        if _is_complete(result):
            note(f"{label}: reusing {result}")
            return result
        source = result.with_suffix(".yaml")
        with replacing(source) as partial:
            partial.write_text(yaml.safe_dump(case, sort_keys=False), encoding="utf-8")
        note(f"{label}: running {source}")
        command = [self.program, "run", str(source), "-o", str(result), "--overwrite", "--quiet"]
        status = subprocess.run([*command, *self.options], check=False).returncode
        if status != 0 or not _is_complete(result):
            raise ProgramError(f"`undula run {source}` did not complete (status {status})", status)
        return result
