"""The manual builds, leads where it says, covers the product and stays short."""

import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import h5py
import pytest
import yaml

import undula
from test_end_to_end import PROGRAM, ROOT, pytestmark, simulate  # noqa: F401
from undula._post.export.command import FORMATS
from undula._post.plot import KINDS

MOST_WORDS = 30_000
EVERY_OUTPUT = ROOT / "tools/manual/every_output.yaml"
GUIDE = ["case-file", "bathymetry", "waves", "coasts", "mounds", "loads", "forcing", "choosing"]
# An example that is only part of a case is laid over this one.
BASIN = {
    "domain": {"x": [0, 600], "y": [0, 200]},
    "bathymetry": {"profile": [[200, 8], [600, 1.5]]},
    "waves": {"type": "stream_function", "height": 0.2, "period": 12},
    "boundaries": {"west": {"type": "generation", "flatten": True}},
    "time": {"end": 900},
}


class Page(HTMLParser):
    """A built page. Its `text` is all that its article shows, with code, tables and formulas."""

    BLOCKS = frozenset({"br", "dd", "div", "dt", "li", "p", "pre", "td", "th", "h1", "h2", "h3"})

    def __init__(self, path):
        super().__init__()
        self.text, self.ids, self.links, self.fetched, self.in_article = "", set(), [], [], False
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.in_article |= tag == "article"
        self.ids.add(given.get("id"))
        self.text += " " if tag in self.BLOCKS else ""
        if address := given.get("href") or given.get("src"):
            (self.links if tag == "a" else self.fetched).append(urlsplit(address))

    def handle_endtag(self, tag):
        self.in_article &= tag != "article"

    def handle_data(self, data):
        self.text += data if self.in_article else ""

    def lacks(self, names):
        return sorted(set(names) - set(re.findall(r"[\w-]+", self.text)))


def ask(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=True).stdout


def keys_of(schema):
    """Each key that a section or a list's item may hold, with its own schema."""
    forms = [schema, *schema.get("anyOf", []), schema.get("items", {})]
    return next((form["properties"] for form in forms if "properties" in form), {})


def names_in(figures):
    if isinstance(figures, dict):
        return {*figures, *names_in(list(figures.values()))}
    return set().union(*map(names_in, figures)) if isinstance(figures, list) else set()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", built]
    environment = os.environ | {"UNDULA": str(PROGRAM)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return built


@pytest.fixture(scope="module")
def site(folder):
    return {path.stem: Page(path) for path in folder.glob("*.html") if path.stem != "404"}


@pytest.fixture(scope="module")
def schema():
    return json.loads(ask("schema"))


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    path = tmp_path_factory.mktemp("outputs") / "result.h5"
    simulate(EVERY_OUTPUT, path)
    return path


def test_it_is_short_enough_to_read(site):
    words = {name: len(page.text.split()) for name, page in site.items()}
    assert set(words) == {page.stem for page in ROOT.glob("docs/*.md")}
    assert min(words.values()) > 50
    assert sum(words.values()) <= MOST_WORDS, words


def test_every_link_has_its_target_and_no_page_needs_a_network(folder, site):
    for name, page in site.items():
        assert [address for address in page.fetched if address.netloc] == [], name
        for address in (a for a in page.links + page.fetched if not a.netloc):
            target = folder / (unquote(address.path) or f"{name}.html")
            assert target.exists(), (name, address)
            assert not address.fragment or address.fragment in site[target.stem].ids, (
                name,
                address,
            )


@pytest.mark.parametrize("name", ["README.md", "CHANGELOG.md"])
def test_links_from_outside_the_manual_have_their_targets(site, name):
    links = re.findall(
        r"\]\((?!https?:|#)([^)#\s]+)#?([^)\s]*)\)", (ROOT / name).read_text("utf-8")
    )
    assert links
    for path, anchor in links:
        assert (ROOT / path).exists(), path
        assert not anchor or anchor in site[Path(path).stem].ids, (path, anchor)


def test_the_readme_lists_every_page(site):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name for name in site if f"(docs/{name}.md" not in readme] == []


def test_equations_are_typeset(folder, site):
    assert "<mfrac>" in (folder / "loads.html").read_text(encoding="utf-8")
    for name, page in site.items():
        assert not re.search(r"\$\$|\\(frac|partial|nabla|eta|tag)\b", page.text), name


def test_search_has_the_generated_pages(folder):
    index = (folder / "search/search_index.js").read_text(encoding="utf-8")
    for name in ["waves.ramp", "--resume", "tm02", "zero_crossing"]:
        assert name in index


def test_every_key_has_a_row_or_a_link_to_one(site, schema):
    def check(path, key):
        assert path in site["keys"].ids
        choices = [word for form in [key, *key.get("anyOf", [])] for word in form.get("enum", [])]
        assert site["keys"].lacks(word for word in choices if isinstance(word, str)) == []
        # Roughness from a file has the same keys wherever it stands, and they are listed once.
        if not re.fullmatch(r"friction\.(manning|regions\.(manning|roughness))", path):
            for name, member in keys_of(key).items():
                check(re.sub(r"^boundaries\.\w+", "boundaries.SIDE", path) + f".{name}", member)

    for name, key in keys_of(schema).items():
        check(name, key)


def test_every_variable_of_every_output_is_listed(site, schema, result):
    asked = yaml.safe_load(EVERY_OUTPUT.read_text(encoding="utf-8"))["output"]
    settings = {"checkpoint", "oceanwave3d", "precision"}
    assert set(keys_of(keys_of(schema)["output"])) == set(asked) | settings
    names = []
    with h5py.File(result) as file:
        file.visit(lambda path: names.extend(path.split("/")))
        for group in [file, *(item for item in file.values() if isinstance(item, h5py.Group))]:
            names += [name for name in group.attrs if not name.startswith("_")]
    assert "hm0" in names
    assert site["result-file"].lacks(names) == []


def test_every_option_is_listed(site, post):
    helps = [ask(name, "--help") for name in re.findall(r"(?m)^  (\w+)  ", ask("--help"))]
    commands = re.search(r"\{(.*?)\}", post("--help").out)[1].split(",")
    helps += [post(name, "--help").out for name in commands]
    options = re.findall(r"--\w[\w-]*\w|--\w\b", "".join(helps))
    assert {"--resume", "--mirror"} <= set(options)
    assert site["command-line"].lacks(commands + options) == []


def test_every_public_name_has_its_reference(site):
    names = {f"undula.{name}" for name in undula.__all__ if name != "__version__"}
    assert names - site["python-reference"].ids == set()


def test_every_picture_export_and_statistic_is_named(site, result, post):
    assert site["postprocessing"].lacks(KINDS) == []
    assert site["exports"].lacks(FORMATS) == []
    figures = site["postprocessing"].lacks(
        names_in(json.loads(post("stats", result, "--json").out))
    )
    assert "r2" not in figures
    assert site["result-file"].lacks(figures) == []


@pytest.mark.parametrize("name", GUIDE)
def test_examples_are_read_without_warning(name, tmp_path):
    page = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    shown = re.findall(r"(?s)```yaml\n(.*?)```", page)
    examples = [text for text in shown if not re.search(r"\bfile:", text)]
    assert examples
    for example in map(yaml.safe_load, examples):
        case = example if "time" in example else BASIN | example
        (tmp_path / "case.yaml").write_text(yaml.safe_dump(case))
        command = [PROGRAM, "check", tmp_path / "case.yaml", "--device", "cpu"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert (done.returncode, done.stderr) == (0, ""), example
