"""Which files to write, and where they go."""

from pathlib import Path

from undula._errors import InputError, UnsuitableError
from undula._post.export import csv_tables, geotiff, xdmf
from undula._post.export.oceanwave3d import products as oceanwave3d
from undula._post.export.product import Format, Writer, check_target
from undula._post.files import refuse_inputs, suffix_of_file
from undula._post.messages import note, say
from undula._post.request import Request

FORMATS = {
    "csv": csv_tables.FORMAT,
    "geotiff": geotiff.FORMAT,
    "xdmf": xdmf.FORMAT,
    "oceanwave3d": oceanwave3d.FORMAT,
}


def export(request: Request, name: str | None, only: list[str] | None, output: str | None) -> None:
    """Write the products named, or all that suit the run, and print their paths."""
    result = request.run.path
    target = Path(output) if output else result.with_name(f"{result.stem}_export")
    refuse_inputs(target, [result])
    suffix = suffix_of_file(output, [s for form in FORMATS.values() for s in form.suffixes])
    form = _format(name, suffix)
    only = list(dict.fromkeys(only or []))
    for product in set(only) - set(form.products):
        raise InputError(f"--only {product} is none of this format's: {', '.join(form.products)}")
    if suffix and len(only) > 1:
        raise InputError(f"{target} can hold one of them: give one --only, or a folder with -o")
    if suffix and not only:
        only = [next((p for p in form.products if not _unused(request, form, [p])), "")]
    writers = _prepare(request, form, [product for product in only if product])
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


def _unused(request: Request, form: Format, names: list[str]) -> list[str]:
    return request.options.besides(*(form.products[name].options for name in names))


def _prepare(request: Request, form: Format, only: list[str]) -> dict[str, Writer]:
    names = only or [name for name, one in form.products.items() if one.is_default(request.run)]
    if unused := _unused(request, form, names):
        raise InputError(f"--{unused[0]} does not apply to {', '.join(names)}")
    writers, skipped = {}, {}
    for name in names:
        try:
            writers[name] = form.products[name].prepare(request)
        except UnsuitableError as error:
            skipped[name] = error
    # What was asked for, by name or by an option of its own, may not go missing.
    wanted = set(_unused(request, form, list(writers)))
    for name, reason in skipped.items():
        if only or not writers or wanted & set(form.products[name].options):
            raise InputError(f"cannot export {name} from {request.run.path}: {reason}")
    for name, reason in skipped.items():
        if (group := form.products[name].group) is None or request.run.holds(group):
            note(f"skipped {name}: {reason}")
    return writers
