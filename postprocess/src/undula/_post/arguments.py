"""The command line of `undula-post`."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

from undula import __version__
from undula._post.case import SIDES
from undula._post.export.command import FORMATS
from undula._post.export.oceanwave3d.kinematics import LAYOUTS
from undula._post.measured_table import SEPARATORS
from undula._post.plot import KINDS
from undula._post.run import MAPS
from undula._post.spectrum_files import FORMATS as SPECTRUM_FORMATS
from undula._post.validation.catalogue import EXPERIMENTS

Parser = argparse.ArgumentParser

_PROGRAM = "the undula program ($UNDULA, the PATH, build/release/undula)"


def build_parser() -> Parser:
    parser = Parser(prog="undula-post", description="Draw and summarise the results of Undula.")
    parser.add_argument("--version", action="version", version=f"undula-post {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary, groups in (
        ("plot", "draw pictures", (_plot, _place, _window, _analysis, _overwrite)),
        ("animate", "animate the surface", (_animate, _place, _window, _overwrite)),
        ("stats", "print statistics of the run and its gauges", (_stats, _window, _analysis)),
        ("report", "write one HTML page about the run", (_report, _window, _gauges, _overwrite)),
        ("export", "write files for other programs", (_export, _window, _analysis, _overwrite)),
    ):
        # An abbreviation that works today would stop working when an option is added.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.add_argument("result", type=Path, metavar="RESULT.h5")
        for add_options in groups:
            add_options(command)
    for name, summary, add_options in (
        ("convert", "write a buoy's or a model's spectra as NetCDF for waves.file", _convert),
        ("validate", "run the laboratory and theory cases, and write validation.md", _validate),
    ):
        add_options(
            commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        )
    return parser


def _number(low: float = -math.inf, high: float = math.inf) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = float(text)
        if not math.isfinite(value):
            raise ValueError(text)
        if not low <= value <= high:
            limits = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
            raise argparse.ArgumentTypeError(f"must be {limits}, not {text}")
        return value

    return number


def _count(low: int, high: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        _number(low, high)(text)
        return int(text)

    return integer


def _plot(parser: Parser) -> None:
    add = parser.add_argument
    add("-o", "--output", help="a .png, .pdf, .svg or .jpg file, or a folder (RESULT_plots)")
    add("--kind", action="append", choices=KINDS, help="may be repeated (all that suit the run)")
    add(
        "--time",
        type=_number(),
        metavar="S",
        help="of the surface, profile, columns, volume or uplift",
    )
    add("--program", help=f"to draw a CASE.yaml in place of a result: {_PROGRAM}")
    add("--map", choices=MAPS, help="which of the statistics to draw (hm0)")
    add(
        "--measurements",
        type=Path,
        metavar="FILE.csv",
        help="to draw over the harmonics; its columns are harmonic, x_m and amplitude_m",
    )
    _layout(parser)


def _layout(parser: Parser) -> None:
    add = parser.add_argument_group(
        "tables of measurements, if their text leaves it open"
    ).add_argument
    add("--separator", choices=SEPARATORS, metavar="SIGN", help=f"one of {' '.join(SEPARATORS)}")
    add("--decimal", choices=(".", ","), metavar="SIGN", help="a point or a comma")
    add("--skip-rows", type=_count(0, 10**6), metavar="N", help="the lines above the headings")


def _animate(parser: Parser) -> None:
    add = parser.add_argument
    add("-o", "--output", help="a .gif or .mp4 file, or a folder (RESULT.gif)")
    add("--frames", type=_count(2, 2000), default=300, metavar="N", help="at most (300)")
    add("--fps", type=_number(0.1, 50), default=20.0, metavar="N", help="frames a second (20)")


def _stats(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    parser.add_argument(
        "--reflection",
        action="store_true",
        default=None,
        help="separate incident and reflected waves at the gauges",
    )


def _report(parser: Parser) -> None:
    parser.add_argument("-o", "--output", help="an .html file, or a folder (RESULT.html)")


def _export(parser: Parser) -> None:
    add = parser.add_argument
    add("--format", choices=FORMATS, help="may be left out if -o names a file")
    add("-o", "--output", help="a .csv, .tif or .xdmf file, or a folder (RESULT_export)")
    names = "; ".join(f"{name}: {', '.join(form.products)}" for name, form in FORMATS.items())
    add("--only", action="append", metavar="NAME", help=f"may be repeated (all). {names}")
    add("--time", type=_number(), metavar="S", help="of the maps eta and uplift (the last)")
    add(
        "--records", type=int, choices=LAYOUTS, help="a time level in OceanWave3D's kinematics (16)"
    )
    add("--y", type=_number(), metavar="M", help="of a flume in OceanWave3D's files: its Ly")


def _convert(parser: Parser) -> None:
    add = parser.add_argument
    add("spectra", type=Path, nargs="+", metavar="SPECTRUM", help="a file, or several of one buoy")
    add("-o", "--output", help="a .nc file, or a folder (SPECTRUM.nc)")
    add("--format", choices=SPECTRUM_FORMATS, help="(found from the content)")
    add(
        "--declination",
        type=_number(-180, 180),
        metavar="DEGREES",
        help="of magnetic north, east of true north: is added to the directions",
    )
    _overwrite(parser)


def _overwrite(parser: Parser) -> None:
    parser.add_argument(
        "--overwrite", action="store_true", help="replace any file that is in the way"
    )


def _validate(parser: Parser) -> None:
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_FOLDER", help="holds a folder for each data set")
    add("-o", "--output", type=Path, default="docs", metavar="FOLDER", help="for the page (docs)")
    add("--only", action="append", choices=EXPERIMENTS, help="may be repeated (all)")
    add("--work", type=Path, default="build/validation", help="for the runs (build/validation)")
    add("--program", help=_PROGRAM)
    add("--device", choices=("auto", "cpu", "cuda"), help="passed to the program")
    add("--threads", type=_count(1, 4096), metavar="N", help="passed to the program")
    _layout(parser)


def _place(parser: Parser) -> None:
    line = parser.add_mutually_exclusive_group()
    line.add_argument("--y", type=_number(), metavar="M", help="use the line along x at this y")
    line.add_argument("--x", type=_number(), metavar="M", help="use the line along y at this x")
    parser.add_argument("--mirror", choices=SIDES, help="add the map's mirror image in this wall")


def _window(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--start", type=_number(), metavar="S", help="first time (for analyses, after the start-up)"
    )
    add("--end", type=_number(), metavar="S", help="last time (the end of the run)")


def _gauges(parser: Parser) -> None:
    parser.add_argument("--gauge", action="append", metavar="NAME", help="may be repeated (all)")


def _analysis(parser: Parser) -> None:
    _gauges(parser)
    add = parser.add_argument
    add("--period", type=_number(1e-6), metavar="S", help="of the first harmonic (the case's)")
    add("--harmonics", type=_count(1, 12), metavar="N", help="how many (3)")
