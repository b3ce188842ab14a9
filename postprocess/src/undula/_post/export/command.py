"""`undula-post export`: which files to write, and where they go."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from undula._errors import InputError
from undula._post.export import csv_tables, geotiff, oceanwave3d, openfast, openfoam, swd, xdmf
from undula._post.files import refuse_inputs, suffix_of_file
from undula._post.products import Product, Products, check_target, first_taker, make_products
from undula._post.request import Request
from undula._post.run import Run
from undula._post.words import say


class Format(NamedTuple):
    suffixes: tuple[str, ...]  # with none, writers get the folder and name their own files
    products: Callable[[Run], Products]
    remedy: str = ""  # for a name that is none of the products


FORMATS = {
    "csv": Format((".csv",), csv_tables.products),
    "geotiff": Format((".tif", ".tiff"), geotiff.products, ". For more, ask for output.statistics"),
    "xdmf": Format((".xdmf", ".xmf"), lambda _: {"waves": Product(xdmf.prepare)}),
    "oceanwave3d": Format((), oceanwave3d.products),
    "openfast": Format((), openfast.products),
    "openfoam": Format((), openfoam.products),
    "swd": Format((".swd",), swd.products),
}


def export(request: Request, name: str | None, only: list[str], output: str | None) -> None:
    """Write the products named, or all that suit the run, and print their paths."""
    result = request.run.path
    target = Path(output) if output else result.with_name(f"{result.stem}_export")
    refuse_inputs(target, result)
    suffix = suffix_of_file(output, [s for form in FORMATS.values() for s in form.suffixes])
    form = _format(name, suffix)
    products = form.products(request.run)
    for stem in (stem for stem in only if stem not in products):
        raise InputError(
            f"--only {stem} is none of this format's: {', '.join(products)}{form.remedy}"
        )
    if suffix and len(only) > 1:
        raise InputError(f"{target} can hold one of them: give one --only, or a folder with -o")
    if suffix and not only:
        only = [first_taker(request, products)]
    writers = make_products(request, products, only, "export", "--only")
    is_whole = suffix or not form.suffixes
    paths = {stem: target if is_whole else target / f"{stem}{form.suffixes[0]}" for stem in writers}
    for path in paths.values() if form.suffixes else ():
        check_target(request, path)
    for stem, path in paths.items():
        beside = writers[stem](path) or []
        for written in (path, *beside) if form.suffixes else beside:
            say(str(written))


def _format(name: str | None, suffix: str | None) -> Format:
    implied = next((key for key, form in FORMATS.items() if suffix in form.suffixes), None)
    if name and implied and name != implied:
        file = "".join(f" or a {own} file" for own in FORMATS[name].suffixes[:1])
        raise InputError(f"--format {name} needs a folder{file}")
    if (chosen := name or implied) is None:
        raise InputError(f"name a --format ({', '.join(FORMATS)}), or a file of one with -o")
    return FORMATS[chosen]
