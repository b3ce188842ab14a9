"""Fills the manual's reference pages from the program and the package, as the site is built.

A page asks for a table by a comment such as `<!-- generate keys -->`. The lines after the name are
YAML, and are passed to the function of that name in `_TABLES`. The program is `$UNDULA`, or else
is found as `undula-post` finds it.
"""

import argparse
import html
import json
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import xarray as xr
import yaml
from mkdocs.exceptions import PluginError

import undula
from undula._errors import InputError
from undula._post.cli import _build_parser
from undula._post.program import find_program
from undula._post.words import pretty_units
from undula._result import open_groups

EVERY_OUTPUT = Path(__file__).with_name("every_output.yaml")

_REQUEST = re.compile(r"<!-- generate (\w+)(.*?)-->", re.DOTALL)

Schema = dict[str, Any]
Option = tuple[str, str]
"""How an option is typed, and its meaning."""


def _ask_program(*arguments: str | Path) -> str:
    try:
        command = [find_program(None), *arguments]
    except InputError as error:
        raise PluginError(
            "The reference needs the program: run ./dev build, or set UNDULA."
        ) from error
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise PluginError(done.stderr)
    return done.stdout


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines, ""])


def _as_code(words: Iterable[Any]) -> str:
    return ", ".join(f"`{word if isinstance(word, str) else json.dumps(word)}`" for word in words)


def _plain(text: str) -> str:
    """Text that Markdown leaves as it is, but for its `code`."""
    return re.sub(r"([\[\]{}|*$])", r"\\\1", html.escape(text, quote=False))


def _members(schema: Schema) -> dict[str, Schema]:
    """The keys of a section, of each item of a list, or of a section that may also be a word."""
    for form in (schema, *schema.get("anyOf", ()), schema.get("items", {})):
        if "properties" in form:
            return dict(form["properties"])
    return {}


def _choices(schema: Schema) -> list[Any]:
    forms = (schema, *schema.get("anyOf", ()))
    words = [word for form in forms for word in form.get("enum", ())]
    return [] if words == [True, False] else words


class _KeyTables:
    """The schema as tables, in which a key that several sections share is explained only once."""

    ALWAYS_EXPLAINED = ("file", "polygon", "x", "long_wave_reflection")

    def __init__(self, defaults: dict[str, Any]) -> None:
        self.defaults = defaults
        self.holders: dict[str, str] = {}
        self.sections: dict[str, str] = {}

    def section(self, title: str, keys: dict[str, Schema]) -> str:
        return f"## {title}\n\n{_table(('Key', 'Meaning', 'Default'), self._rows('', keys))}\n"

    def _rows(self, holder: str, keys: dict[str, Schema]) -> Iterator[tuple[str, str, str]]:
        shared: dict[str, list[str]] = {}
        for name, key in keys.items():
            path = f"{holder}.{name}".lstrip(".")
            first = self.holders.setdefault(json.dumps([name, key]), holder)
            if first == holder or name in self.ALWAYS_EXPLAINED or _members(key):
                yield from self._explain(path, key)
            else:
                shared.setdefault(first, []).append(f'<code id="{path}">{name}</code>')
        for first, names in shared.items():
            yield f"`{holder}.…`", f"{', '.join(names)}, as for {self._link(first)}", ""

    def _explain(self, path: str, key: Schema) -> Iterator[tuple[str, str, str]]:
        members, meaning = _members(key), _plain(key["description"])
        is_side = re.fullmatch(r"boundaries\.\w+", path) is not None
        twin = self.sections.setdefault(json.dumps(members), path) if members else path
        if _choices(key) and not is_side:
            meaning += f": {_as_code(_choices(key))}"
        if twin != path and not is_side:
            meaning += f", with the keys of {self._link(twin)}"
        default = _as_code([key["default"]]) if "default" in key else ""
        # A section at the top has its heading for an anchor.
        anchor = "" if members and "." not in path else f' id="{path}"'
        yield f"<code{anchor}>{path}</code>", meaning, self.defaults.pop(path, default)
        if twin == path:
            yield from self._rows("boundaries.SIDE" if is_side else path, members)

    @staticmethod
    def _link(path: str) -> str:
        return f"[`{path}`](#{path})"


def _keys(defaults: dict[str, Any]) -> str:
    """`defaults` has words for the defaults that the program works out, which the schema lacks."""
    keys = _members(json.loads(_ask_program("schema")))
    tables = _KeyTables(defaults)
    text = tables.section("Top level", {n: key for n, key in keys.items() if not _members(key)})
    text += "".join(tables.section(f"`{n}`", {n: key}) for n, key in keys.items() if _members(key))
    if defaults:
        raise PluginError(f"There are defaults for keys that have no row: {', '.join(defaults)}")
    return text


def _variable_rows(
    group: xr.Dataset, title: str, known: dict[tuple[str, str], str]
) -> Iterator[tuple[str, ...]]:
    """Variables of one shape share a row, if an earlier group has explained them all."""
    rows: dict[object, list[str]] = {}
    for name, variable in group.variables.items():
        if "long_name" not in variable.attrs:
            continue  # `undula.open` has added it, as a label.
        first = known.setdefault((str(name), variable.attrs["long_name"]), title)
        if first == title or name not in (*group.dims, "crs", "easting", "northing"):
            rows.setdefault(name if first == title else (first, variable.dims), []).append(
                str(name)
            )
    for names in rows.values():
        variable = group[names[0]]
        meaning, unit = variable.attrs["long_name"], variable.attrs.get("units", "1")
        shape = ", ".join(map(str, variable.dims))
        if len(names) > 1:
            yield _as_code(names), shape, "", f"as in {known[names[0], meaning]}"
        else:
            yield _as_code(names), shape, "" if unit == "1" else pretty_units(unit), _plain(meaning)


def _variables(notes: dict[str, str]) -> str:
    """`notes` has a sentence for some of the groups."""
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "result.h5"
        _ask_program("run", EVERY_OUTPUT, "-o", result, "--device", "cpu", "--threads", "1")
        text, known = "", dict[tuple[str, str], str]()
        for name, group in open_groups(result).items():
            title = f"`/{name}`" if name else "the root group"
            rows = _variable_rows(group, title, known)
            text += f"### {title.capitalize()}\n\n{notes.pop(name, '')}\n\n"
            text += _table(("Variable", "Dimensions", "Unit", "Meaning"), rows) + "\n"
    if notes:
        raise PluginError(f"{EVERY_OUTPUT.name} makes no group {', '.join(notes)}")
    return text


def _help_entries(text: str, heading: str) -> list[Option]:
    """The entries under a heading of the program's help. A long one takes two lines."""
    block = re.search(rf"^{heading}:\n((?:  .*\n)+)", text, re.MULTILINE)
    entries = re.findall(r"^  (\S.*?)\s{2,}(.+)", block[1], re.MULTILINE) if block else []
    return [(re.sub(r" (Excludes|Needs):.*", "", typed), meaning) for typed, meaning in entries]


def _program_commands() -> Iterator[tuple[str, str, list[Option]]]:
    for name, summary in _help_entries(_ask_program("--help"), "Subcommands"):
        text = _ask_program(name, "--help")
        usage = " ".join([f"undula {name}", *(n for n, _ in _help_entries(text, "Positionals"))])
        options = [(typed.replace(",", ", "), m) for typed, m in _help_entries(text, "Options")]
        yield usage, summary, options


def _typed(action: argparse.Action) -> str:
    names = action.metavar if isinstance(action.metavar, tuple) else [action.metavar]
    if action.nargs == 0 or (action.choices and not action.metavar):
        names = []
    return " ".join([", ".join(action.option_strings), *(n or action.dest.upper() for n in names)])


def _meaning(action: argparse.Action) -> str:
    """Help gives a default in closing brackets, which a table should name as one."""
    text = re.sub(r"\(([^()$]*)\)$", r"(default: \1)", action.help or "")
    if action.choices and not action.metavar:
        return f"one of {_as_code(action.choices)}{' ' if text.startswith('(') else '; '}{text}"
    return text


def _post_commands() -> Iterator[tuple[str, str, list[Option]]]:
    actions = _build_parser()._actions
    commands = next(a.choices for a in actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in commands.items():
        places = [str(action.metavar) for action in parser._actions if not action.option_strings]
        options = [(_typed(a), _meaning(a)) for a in parser._actions if a.option_strings]
        yield " ".join([f"undula-post {name}", *places]), str(parser.description), options


def _commands(_: object) -> str:
    text, known = "", set[Option]()
    for usage, summary, every_option in (*_program_commands(), *_post_commands()):
        options = [option for option in every_option if "--help" not in option[0]]
        anchor = "-".join(usage.split()[:2])
        text += f"## `{usage}` {{ #{anchor} }}\n\n{summary[0].upper()}{summary[1:]}.\n\n"
        if own := [option for option in options if option not in known]:
            rows = [(f"`{typed}`", _plain(meaning)) for typed, meaning in own]
            text += _table(("Option", "Meaning"), rows) + "\n"
        if shared := [re.findall(r"--[\w-]+", o[0])[0] for o in options if o in known]:
            text += f"It also takes {_as_code(shared)}, as above.\n\n"
        known.update(options)
    return text


def _python(_: object) -> str:
    """The public names for mkdocstrings, with the errors and warnings last."""
    names = [name for name in undula.__all__ if not name.startswith("_")]
    names.sort(key=lambda name: (name.endswith(("Error", "Warning")), name.lower()))
    return "".join(f"::: undula.{name}\n\n" for name in names)


_TABLES = {"keys": _keys, "variables": _variables, "commands": _commands, "python": _python}


def on_page_markdown(markdown: str, **_: object) -> str:
    return _REQUEST.sub(lambda asked: _TABLES[asked[1]](yaml.safe_load(asked[2]) or {}), markdown)
