from collections import namedtuple

import pytest

from undula._post import style
from undula._post.cli import main

Outcome = namedtuple("Outcome", ["status", "out", "err"])


@pytest.fixture
def post(capsys, tmp_path, monkeypatch):
    """Runs `undula-post` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(style._SETTINGS, "savefig.dpi", 72)  # Finer pictures only take longer.

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
