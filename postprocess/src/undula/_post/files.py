"""Writing files without harming others."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from undula._errors import InputError, ResourceError

PICTURES = (".png", ".pdf", ".svg", ".jpg", ".jpeg")
_NOT_FOLDERS = {
    *(".png", ".pdf", ".svg", ".jpg", ".jpeg", ".eps", ".bmp", ".gif", ".mp4", ".html"),
    *(".h5", ".nc", ".csv", ".txt", ".xlsx", ".json", ".yaml", ".tif", ".tiff", ".vtk", ".vtu"),
}
# The start of a picture or a film; or the mark of a page that these commands drew.
_DRAWN = re.compile(
    rb"\A(\x89PNG|\xff\xd8\xff|GIF8|....ftyp|\Z)|matplotlib\.org|\xc2\xb7 Undula \d", re.DOTALL
)


def suffix_of_file(output: str | None, suffixes: Sequence[str]) -> str | None:
    """The suffix of the file that `-o` names, or None if it names a folder."""
    if not output or output.endswith("/") or Path(output).is_dir():
        return None
    suffix = Path(output).suffix.lower()
    if suffix in _NOT_FOLDERS - set(suffixes):
        raise InputError(f"-o takes a folder, or a file that ends in {', '.join(suffixes)}")
    return suffix if suffix in suffixes else None


def file_for(result: Path, output: str | None, suffixes: Sequence[str]) -> Path:
    """The path of a command's one file: by default beside the result, with the first suffix."""
    usual = result.with_suffix(suffixes[0])
    target = Path(output) if output else usual
    if output and (output.endswith("/") or target.is_dir()):
        target /= usual.name
    refuse_inputs(target, result)
    if target.suffix.lower() not in suffixes:
        raise InputError(f"-o must end in {' or '.join(suffixes)}, not '{target.name}'")
    return target


def refuse_inputs(target: Path, *inputs: Path | None) -> None:
    for source in inputs:
        with suppress(OSError):
            if source is not None and target.samefile(source):
                raise InputError(f"{target} is an input of this command: choose another -o")


def refuse_existing(target: Path, overwrite: bool | None) -> None:
    if not overwrite and os.path.lexists(target):
        raise InputError(f"{target} exists. Add --overwrite to replace it, or choose another -o")


def refuse_unless_drawn(target: Path, overwrite: bool | None) -> None:
    """Refuse a target that exists, unless it is a picture, a film or a report."""
    if not overwrite and target.is_file():
        with target.open("rb") as file:
            ends = file.read(2**14)
            file.seek(max(target.stat().st_size - 2**16, 0))  # where a PDF names its maker
            refuse_existing(target, bool(_DRAWN.search(ends + file.read())))


@contextmanager
def replacing(target: Path, overwrite: bool | None = True) -> Iterator[Path]:
    """A path to write to, which becomes the target only once it is whole."""
    partial = target.with_name(f".undula-post-{os.getpid()}{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        yield partial
        refuse_existing(target, overwrite)  # Another program may have made it meanwhile.
        partial.replace(target)
    except FileExistsError as error:
        raise ResourceError(f"cannot write {target}: {error.filename} is not a folder") from error
    except OSError as error:
        raise ResourceError(f"cannot write {target}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            partial.unlink()
