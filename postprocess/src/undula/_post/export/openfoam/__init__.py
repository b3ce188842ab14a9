"""A case for OpenFOAM's interFoam: a box round the volume, whose sides follow the run."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import jinja2
import numpy as np

from undula._post.case import SIDES
from undula._post.export.openfoam.box import Box
from undula._post.export.volume_flow import VolumeFlow
from undula._post.products import Product, Products, Writer, check_target, writing
from undula._post.request import Request
from undula._post.run import Run
from undula._post.words import note, warn
from undula._series import Floats

_DICTIONARIES = {
    "system": ("blockMeshDict", "controlDict", "fvSchemes", "fvSolution"),
    "constant": ("g", "transportProperties", "turbulenceProperties"),
    "0": ("U", "alpha.water", "p_rgh"),
}


def _list(values: Floats) -> str:
    """OpenFOAM's text for a list of numbers, or of vectors in rows."""
    form = "(%.7g %.7g %.7g)\n" if values.ndim == 2 else "%.6g\n"
    return f"{len(values)}\n(\n{form * len(values) % tuple(values.ravel())})\n"


def _boundary_data(flow: VolumeFlow, box: Box, side: str) -> Iterator[tuple[str, str]]:
    """The name and the text of each file that drives a side."""
    x, y = box.face_centres(side)
    z, north, east = np.meshgrid(box.centres["z"], y, x, indexing="ij")
    yield "points", _list(np.column_stack([east.ravel(), north.ravel(), z.ravel()]))
    for step, (velocity, alpha) in enumerate(box.fields(flow, x, y)):
        yield f"{step * flow.interval:.10g}/U", _list(velocity)
        yield f"{step * flow.interval:.10g}/alpha.water", _list(alpha)


def _prepare(request: Request) -> Writer:
    run, flow = request.run, VolumeFlow(request)
    box = Box(flow, run.is_flume, request.options.cell)
    if np.ptp(box.depths) > 0.02 * box.depths.max():
        warn(
            f"the depth runs from {box.depths.min():.3g} to {box.depths.max():.3g} m, and the "
            "box has a flat floor at the greatest. Give the mesh the real bed before you run it"
        )
    sides = [side for side, (axis, _) in SIDES.items() if axis in run.axes]
    velocity, alpha = next(box.fields(flow, box.centres["x"], box.centres["y"], slice(1)))
    loader = jinja2.FunctionLoader(lambda name: (files(__name__) / "templates" / name).read_text())
    templates = jinja2.Environment(loader=loader, trim_blocks=True, keep_trailing_newline=True)
    values = {"box": box, "sides": sides, "case": run.case, "interval": flow.interval}
    values |= {
        "end": (flow.times.size - 1) * flow.interval,
        "U": _list(velocity),
        "alpha": _list(alpha),
    }

    def write(folder: Path) -> list[Path]:
        paths = [folder / part / name for part, names in _DICTIONARIES.items() for name in names]
        data = folder / "constant" / "boundaryData"
        for path in (*paths, data):
            check_target(request, path)
        _remove_old_times(data, sides)
        for side in sides:
            for name, text in _boundary_data(flow, box, side):
                with writing(request, data / side / name) as file:
                    file.write(text.encode())
        for path in paths:
            with writing(request, path) as file:
                file.write(
                    templates.get_template(path.name).render(values, name=path.name).encode()
                )
        note(f"The case's t = 0 is the run's {flow.times[0]:g} s. Run blockMesh, then interFoam")
        return [*paths, data]

    return write


def _remove_old_times(data: Path, sides: list[str]) -> None:
    """OpenFOAM would mix those of an earlier export with the new ones."""
    for points in (data / side / "points" for side in sides):
        for old in points.parent.glob("*/alpha.water"):
            old.unlink()
            old.with_name("U").unlink(missing_ok=True)
            if not any(old.parent.iterdir()):
                old.parent.rmdir()


def products(_: Run) -> Products:
    return {"case": Product(_prepare, ("cell",))}
