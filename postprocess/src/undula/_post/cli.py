"""The command line of `undula-post`: one row for each option, and the exit status."""

import argparse
import io
import math
import os
import signal
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import fields
from pathlib import Path
from typing import Any

from undula import __version__
from undula._errors import InputError, ProgramError, ResourceError, ResultError
from undula._post.animate import animate
from undula._post.answers.command import ANSWERS, answer, converge
from undula._post.case import SIDES
from undula._post.convert import FORMATS as SPECTRUM_FORMATS
from undula._post.convert import convert
from undula._post.export.command import FORMATS, export
from undula._post.export.oceanwave3d.kinematics import LAYOUTS
from undula._post.measurements import SEPARATORS
from undula._post.plot import KINDS, plot
from undula._post.program import checked, is_case_file
from undula._post.replay import compare, replay
from undula._post.report.command import report
from undula._post.report.study import study_report
from undula._post.request import Options, Request
from undula._post.run import Run
from undula._post.stats import stats
from undula._post.style import house_style
from undula._post.validation.catalogue import EXPERIMENTS
from undula._post.validation.command import validate
from undula._post.words import note, warn
from undula._result import describe_incomplete
from undula._study import LIST_NAME

BAD_INPUT, ENVIRONMENT = 2, 4

Row = tuple[str, dict[str, Any]]
"""An option's flags, parted by spaces, and the rest of what `add_argument` takes."""


def _row(flags: str, help: str | None, metavar: Any = None, **more: Any) -> Row:
    return flags, {"help": help, "metavar": metavar, **more}


def _switch(flag: str, help: str) -> Row:
    return flag, {"help": help, "action": "store_true", "default": None}


def _number(
    low: float = -math.inf, high: float = math.inf, kind: type = float
) -> Callable[..., Any]:
    """A reader of finite numbers from `low` to `high`."""

    def number(text: str) -> Any:
        if not math.isfinite(float(text)):
            raise ValueError(text)
        if not low <= float(text) <= high:
            limits = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
            raise argparse.ArgumentTypeError(f"must be {limits}, not {text}")
        return kind(text)

    return number


_OUTPUT = "-o --output"
_PROGRAM = "the undula program ($UNDULA, the PATH, build/release/undula)"
_OVERWRITE = _switch("--overwrite", "replace any file that is in the way")
_GAUGE = _row("--gauge", "a gauge to use; may be repeated (all)", "NAME", action="append")
_RESULT = (
    _row("result", None, "RESULT.h5", type=Path),
    _row("--start", "first time (for analyses, after the start-up)", "S", type=_number()),
    _row("--end", "last time (the end of the run)", "S", type=_number()),
)
_VIEW = (
    _row("--limits", "the range of a map's colours", ("LOW", "HIGH"), type=_number(), nargs=2),
    _row(
        "--extent",
        "a map's X0 X1 Y0 Y1, or a flume's X0 X1",
        "M",
        type=_number(),
        nargs="+",
    ),
)
_PLACE = (
    _row("--y", "use the line along x at this y", "M", type=_number()),
    _row("--x", "use the line along y at this x", "M", type=_number()),
    _row("--mirror", "add the map's mirror image in this wall", choices=SIDES),
    *_VIEW,
)
_ANALYSIS = (
    _GAUGE,
    _row("--period", "the first harmonic's period (the case's)", "S", type=_number(1e-6)),
    _row("--harmonics", "the number of harmonics (3)", "N", type=_number(1, 12, int)),
)
_LAYOUT = (
    _row(
        "--separator",
        f"the measurements' separator: {' '.join(SEPARATORS)}",
        "SIGN",
        choices=SEPARATORS,
    ),
    _row("--decimal", "their decimal mark: a point or a comma", "SIGN", choices=(".", ",")),
    _row(
        "--skip-rows", "the number of lines above their headings", "N", type=_number(0, 10**6, int)
    ),
)
_PLOT = (
    _row(_OUTPUT, "a .png, .pdf, .svg or .jpg file, or a folder (RESULT_plots)"),
    _row("--kind", f"{', '.join(KINDS)} or a field; may be repeated", action="append"),
    _row("--time", "the time of the snapshot to draw (the last)", "S", type=_number()),
    _row("--program", f"to draw a CASE.yaml in place of a result: {_PROGRAM}"),
    _row("--map", "which of the statistics to draw, such as tm02 or max (hm0)", "NAME"),
    _row("--measurements", "a table of harmonic, x_m and amplitude_m", "FILE.csv", type=Path),
)
_ANIMATE = (
    _row(_OUTPUT, "a .gif or .mp4 file, or a folder (RESULT.gif)"),
    _row("--frames", "the most frames to draw (300)", "N", type=_number(2, 2000, int), default=300),
    _row("--fps", "frames a second (20)", "N", type=_number(0.1, 50), default=20.0),
)
_STATS = (
    _switch("--json", "print JSON instead of tables"),
    _switch("--reflection", "separate incident and reflected waves at the gauges"),
)
_REPORT = (_row(_OUTPUT, "an .html file, or a folder (RESULT.html)"), _GAUGE, *_VIEW)
_EXPORT = (
    _row("--format", "what to write, unless -o names a file", choices=FORMATS),
    _row(_OUTPUT, "a .csv, .tif, .xdmf or .swd file, or a folder (RESULT_export)"),
    _row("--only", "a part, such as hm0; may be repeated (all)", "NAME", action="append"),
    _row("--time", "the time of the maps to write (the last)", "S", type=_number()),
    _row("--records", "OceanWave3D's records for each time (16)", type=int, choices=LAYOUTS),
    _row("--y", "a flume's width Ly in OceanWave3D's files", "M", type=_number()),
    _row(
        "--at", "x and y of OpenFAST's origin (the volume's middle)", "M", type=_number(), nargs="+"
    ),
    _row("--cell", "height of OpenFOAM's cells (a 12th of the waves')", "M", type=_number(1e-6)),
)
_CONVERT = (
    _row("spectra", "a file, or several of one buoy", "SPECTRUM", type=Path, nargs="+"),
    _row(_OUTPUT, "a .nc file, or a folder (SPECTRUM.nc)"),
    _row("--format", "the files' format (found from the content)", choices=SPECTRUM_FORMATS),
    _row("--declination", "magnetic north, east of true north", "DEGREES", type=_number(-180, 180)),
)
_SOURCE = (_row("result", "a result, or a study's folder", "RESULT", type=Path), *_RESULT[1:])
_ANSWER = (
    _row(_OUTPUT, "a .csv, .json, .png, .pdf or .svg file, or a folder (RESULT_COMMAND)"),
    _switch("--json", "print JSON instead of tables"),
    _OVERWRITE,
)
_AT_BERTHS = (
    _row("--gauge", "a gauge to use for a berth; may be repeated", "NAME", action="append"),
)
_SPLIT = _row("--split", "the period above which waves are long (2 Tp)", "S", type=_number(1e-6))
_CONVERGE = (
    _row("case", None, "CASE.yaml", type=Path),
    _row("--ratio", "how much finer each grid is than the last (1.5)", "R", type=_number(1)),
    _row("--work", "the three results' folder (CASE_converge)", "FOLDER", type=Path),
    _row("--member", "the member of the case's study to use", "N", type=_number(1, kind=int)),
    _row("--set", "change a key of the case; may be repeated", "KEY=VALUE", action="append"),
)
_PASSED = (
    _row("--program", _PROGRAM),
    _row("--device", "where to compute", choices=("auto", "cpu", "cuda")),
    _row("--threads", "the number of threads on the CPU", "N", type=_number(1, 4096, int)),
)
_ORIGINAL = _row("original", "the result of the whole run", "ORIGINAL.h5", type=Path)
_REPLAY = (
    _ORIGINAL,
    _row(_OUTPUT, "the new result (ORIGINAL_replay.h5)", "FILE", type=Path),
    _row("--time", "the event's time (the greatest moment or crest)", "S", type=_number(0)),
    _row("--span", "the seconds to cover round it (12 periods)", "S", type=_number(1e-6)),
    _row("--set", "change a key of the case; may be repeated", "KEY=VALUE", action="append"),
    _row("--program", _PROGRAM),
)
_COMPARE = (_row("replay", "a run with a later time.start", "REPLAY.h5", type=Path), _ORIGINAL)
_VALIDATE = (
    _row("data", "a folder with one for each data set", "DATA_FOLDER", type=Path),
    _row(_OUTPUT, "the folder for the page (docs)", "FOLDER", type=Path, default="docs"),
    _row("--only", "an experiment; may be repeated (all)", action="append", choices=EXPERIMENTS),
    _row("--work", "the runs' folder (build/validation)", type=Path, default="build/validation"),
    *_PASSED,
)
_COMMANDS: dict[str, tuple[Any, ...]] = {
    "plot": ("draw pictures", *_PLOT, *_LAYOUT, *_PLACE, *_RESULT, *_ANALYSIS, _OVERWRITE),
    "animate": ("animate the surface", *_ANIMATE, *_PLACE, *_RESULT, _OVERWRITE),
    "stats": ("print statistics of the run, gauges and shore", *_STATS, *_RESULT, *_ANALYSIS),
    "agitation": ("find wave heights at berths", *_SOURCE, *_ANSWER, *_AT_BERTHS, _SPLIT, *_VIEW),
    "resonance": ("find a harbour's modes", *_SOURCE, *_ANSWER, *_AT_BERTHS, *_VIEW),
    "extremes": ("find distributions and the worst events", *_SOURCE, *_ANSWER, _GAUGE),
    "converge": ("run a case on three grids, and find its errors", *_CONVERGE, *_ANSWER, *_PASSED),
    "report": ("write one HTML page about a run or a study", *_REPORT, *_SOURCE, _OVERWRITE),
    "export": ("write files for other programs", *_EXPORT, *_RESULT, *_ANALYSIS, _OVERWRITE),
    "replay": ("run the minutes round the worst wave again", *_REPLAY, _OVERWRITE),
    "compare": ("print how far a replay differs from the original", *_COMPARE),
    "convert": (
        "write a buoy's or a model's spectra as NetCDF for waves.file",
        *_CONVERT,
        _OVERWRITE,
    ),
    "validate": (
        "run the laboratory and theory cases, and write validation.md",
        *_VALIDATE,
        *_LAYOUT,
    ),
}


def _build_parser() -> argparse.ArgumentParser:
    summary = "Draw and summarise the results of Undula."
    parser = argparse.ArgumentParser(prog="undula-post", description=summary)
    parser.add_argument("--version", action="version", version=f"undula-post {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (summary, *rows) in _COMMANDS.items():
        # An abbreviation that works today would stop working when an option is added.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        line = command.add_mutually_exclusive_group() if _PLACE[0] in rows else command
        for flags, keys in rows:
            (line if flags in ("--x", "--y") else command).add_argument(*flags.split(), **keys)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            _execute(arguments)
    except (InputError, ResultError) as error:
        return _fail(str(error), BAD_INPUT)
    except ResourceError as error:
        return _fail(str(error), ENVIRONMENT)
    except ProgramError as error:
        return _fail(str(error), error.status)
    except MemoryError:
        return _fail("not enough memory; try a shorter time with --start and --end", ENVIRONMENT)
    except BrokenPipeError:
        # Whoever read the output has gone; Python must not try to flush it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        source = error.filename or getattr(arguments, "result", "a file")
        return _fail(f"cannot read {source}: {error.strerror or error}", BAD_INPUT)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


def _fail(message: str, status: int) -> int:
    note(f"undula-post: error: {message}")
    return status


@house_style()
def _execute(given: argparse.Namespace) -> None:
    if "result" not in given:
        others = {one.__name__: one for one in (convert, validate, replay, compare, converge)}
        return others[given.command](given)
    options = Options(**{f.name: getattr(given, f.name, None) for f in fields(Options)})
    if options.start is not None and options.end is not None and options.start >= options.end:
        raise InputError(f"--start {options.start:g} must come before --end {options.end:g}")
    if given.command in ANSWERS:
        return answer(given, options)
    if given.result.is_dir() and given.command == "report":
        return study_report(given.result, options, given.output)
    if (given.result / LIST_NAME).exists():
        raise InputError(f"{given.command} takes one result, such as {given.result / '0001.h5'}")
    is_case = given.command == "plot" and is_case_file(given.result)
    source = checked(given.result, given.program) if is_case else nullcontext(given.result)
    with source as path, closing(Run(path, given.result)) as run:
        request = Request(run, options, announce=given.command in ("plot", "export"))
        return _execute_on_result(request, given)


def _execute_on_result(request: Request, given: argparse.Namespace) -> None:
    run, command = request.run, given.command
    named = list(dict.fromkeys(vars(given).get("kind") or vars(given).get("only") or []))
    if run.status == "checked":
        if (command, *named) not in (("plot",), ("plot", "bed"), ("export", "depth"), ("report",)):
            raise InputError(f"{run.path} has not been run: only its bed can be drawn or exported")
    elif run.status != "complete":
        warn(describe_incomplete(run.path, run.surface))
    if command == "plot":
        plot(request, named, given.output)
    elif command == "animate":
        animate(request, given.output, given.frames, given.fps)
    elif command == "report":
        report(request, given.output)
    elif command == "export":
        export(request, given.format, named, given.output)
    else:
        stats(request, given.json)
