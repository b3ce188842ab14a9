"""The command's words: what it prints, and the labels that it gives to a result's variables.

Results go to standard output, and the rest to standard error.
"""

import math
import re
import sys

import xarray as xr

from undula._errors import ResourceError

# A terminal obeys these characters, no font has them, and XML forbids most.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def printable(text: str) -> str:
    """A title or a name on one line, with spaces for its control characters."""
    return _UNPRINTABLE.sub(" ", text)


def printable_lines(text: object) -> str:
    return "\n".join(map(printable, str(text).split("\n")))


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ResourceError(f"cannot write to standard output: {error.strerror}") from error


def note(message: str) -> None:
    print(printable_lines(message), file=sys.stderr)


def warn(message: str) -> None:
    note(f"warning: {message}")


def units(quantity: xr.DataArray) -> str:
    """A quantity's units as its file has them, in which "1" marks a pure number."""
    return str(quantity.attrs.get("units", "1"))


def heading(name: str, unit: str) -> str:
    """The heading of a quantity in a table."""
    return name if unit == "1" else f"{name} ({unit})"


def label_of(quantity: xr.DataArray) -> str:
    """The label of an axis or a colour bar: the variable's name, and the units in its file."""
    name, unit = str(quantity.name), units(quantity)
    # Symbols from spectral moments are written with a capital, as in Hm0 and Tm02.
    symbol = name.capitalize() if re.fullmatch(r"[ht]m\d+", name) else name
    return printable(f"{symbol} ({'–' if unit == '1' else pretty_units(unit)})")


def title_of(quantity: xr.DataArray) -> str:
    """The words that open a caption: the variable's `long_name` in its file."""
    words = printable(str(quantity.attrs.get("long_name", quantity.name)))
    return words[:1].upper() + words[1:]


def dry_for(wet: float) -> str:
    """Words on a place that is under water for the share `wet` of the time."""
    return f"is dry for {100 * (1 - wet):.3g}% of the time"


def shorten(text: str, room: int) -> str:
    line = printable(text)
    return line if len(line) <= room else line[: room - 1] + "…"


def handy_units(greatest: float, written: str) -> tuple[float, str]:
    """The factor of a prefix that suits a load of this size, and its units with that prefix."""
    is_large = written.startswith("N") and greatest > 1
    thousands = min(3, int(math.log10(greatest) // 3)) if is_large else 0
    return 1000.0**thousands, ("", "k", "M", "G")[thousands] + written


def pretty_units(written: str) -> str:
    """CF's units with raised powers, such as `J m⁻¹` for `J m-1`."""
    return written.translate(SUPERSCRIPTS)
