"""The command: run what can be run, compare, draw, and write the page."""

import argparse
from pathlib import Path

from undula._errors import InputError
from undula._post.files import replacing
from undula._post.measurements import Layout, require_reader
from undula._post.program import find_program
from undula._post.validation.catalogue import EXPERIMENTS
from undula._post.validation.experiment import Case, Experiment
from undula._post.validation.page import (
    FIGURES,
    PICTURES,
    Outcome,
    draw_picture,
    format_figures,
    format_page,
)
from undula._post.validation.readings import stored_case
from undula._post.validation.runs import Runner, load_case, refined
from undula._post.words import note, say
from undula._result import open_group


def validate(arguments: argparse.Namespace) -> None:
    if not arguments.data.is_dir():
        raise InputError(f"{arguments.data} is not a folder; it should hold the data sets")
    passed = {"--device": arguments.device, "--threads": arguments.threads}
    options = [str(word) for pair in passed.items() if pair[1] is not None for word in pair]
    runner = Runner(find_program(arguments.program), options, arguments.work)
    outcomes = []
    for name, experiment in EXPERIMENTS.items():
        if arguments.only is None or name in arguments.only:
            outcomes.append(_carry_out(experiment, runner, arguments))
            note(f"{name}: {outcomes[-1].verdict}")
        else:
            title = load_case(name, arguments.data)["title"]
            outcomes.append(Outcome(experiment, title, skipped="not chosen with `--only`"))
    for name, text in {FIGURES: format_figures, "validation.md": format_page}.items():
        with replacing(arguments.output / name) as partial:
            partial.write_text(text(outcomes), encoding="utf-8")
        say(str(arguments.output / name))


def _carry_out(experiment: Experiment, runner: Runner, arguments: argparse.Namespace) -> Outcome:
    data, output = arguments.data, arguments.output
    layout = Layout(arguments.separator, arguments.decimal, arguments.skip_rows)
    name, folder = experiment.name, data / experiment.folder
    title = load_case(name, folder)["title"]
    needed = (f"{experiment.folder}/{file}" for file in experiment.files)
    if missing := [path for path in needed if not (data / path).is_file()]:
        return Outcome(experiment, title, skipped=f"the data folder lacks {' and '.join(missing)}")
    if experiment.files:
        require_reader()  # before the runs, which take long
    case = load_case(name, folder, layout)
    results = _run_on_both_grids(runner, name, experiment.cases(case, folder, layout))
    coarse, fine = (experiment.judge(runs, case, folder, layout) for runs in results)
    picture = output / PICTURES / f"{name}.png"
    draw_picture(title, coarse, fine, picture)
    say(str(picture))
    scores = list(zip(coarse.scores, fine.scores, strict=True))
    return Outcome(experiment, title, scores=scores, grids=list(map(_describe_runs, results)))


def _run_on_both_grids(runner: Runner, name: str, cases: list[Case]) -> list[list[Path]]:
    coarse = [runner.result(f"{name}-coarse", case) for case in cases]
    fine = [runner.result(f"{name}-fine", case) for case in map(refined, cases, coarse)]
    return [coarse, fine]


def _describe_runs(results: list[Path]) -> str:
    with open_group(results[0]) as surface:
        attrs, nx, ny = surface.attrs, surface.sizes["x"], surface.sizes["y"]
    case = stored_case(results[0])
    family = f"{len(results)} runs, the first with " if results[1:] else ""
    nodes = " × ".join(str(n) for n in (nx, ny, case["grid"]["nz"]) if n > 1)
    program = f"undula {attrs['undula_version']} on {attrs['device']}"
    return f"{family}{nodes} nodes, steps of {float(case['time']['step']):.3g} s; {program}"
