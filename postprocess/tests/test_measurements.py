import sys
from pathlib import Path

import pytest

from solver import needs_solver
from synthetic import write_result
from undula._post.measurements import Layout, read_measurements

pytestmark = needs_solver

HEADER = "harmonic,x_m,amplitude_m\n"


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "table.csv"
    path.write_bytes(text.encode(encoding))
    return read_measurements(path)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "1,5.5,0.02\n2,-1,0.004",
        "\ufeffharmonic,x_m,amplitude_m\r\n1,5.5,0.02\r\n2,-1,0.004\r\n",
        "Tank 2, harmonic fit\n\nHarmonic;X_m;Amplitude_m\n1;5,5;0,02\n;;\n2;-1;4E-03\n",
        'amplitude_m\tnote\tharmonic\t"x_m"\n0.02\ta, b\t1.0\t5.5\n# dry\n0.004\t\t2\t-1\n',
        "# harmonic   x_m  amplitude_m\n  1   5.5  0.02\n  2  -1  0.004\n",
        "harmonic\tx_m\tamplitude_m\r1\t0.55D+01\t0.2-001\r2\t-1\t4.0d-3\r",
        "Harmonic x (cm) Amplitude [mm]\n1\t550\t20\n2 -100 4\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == {1: [(5.5, 0.02)], 2: [(-1, 0.004)]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("harmonic,x_m,amplitude (V)\n1,5,20", "no known unit of length"),
        (HEADER, "no rows"),
        (HEADER + "1,5,5,0,02", "3 headings for 5 columns"),
        (HEADER + "1,5.5,0.02\n1,6", "has 3 values where most rows have 2"),
        (HEADER + "1,5.5,nan", "csv:2: has no amplitude_m"),
        (HEADER + "1.5,5.5,0.02", "whole number"),
        (HEADER + "1,5.5,-999", "negative"),
        (HEADER + '1,"1,250",0.02', "Use one decimal mark"),
        (HEADER + '1,"1,250",2', "csv:2: the comma in '1,250' may mark .* `--decimal"),
        (HEADER + "1,1_0,2", "csv:2: '1_0' in column 2 is not a number"),
        (HEADER + "#REF!,1,2\n1,2,3", "csv:2: '#REF!' in column 1"),
        ("harmonic x_m amplitude_m error\n1 0.02 0.001", "its headings are none"),
    ],
)
def test_doubtful_tables_are_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings(tmp_path, encoding):
    assert read(tmp_path, "Køge\n" + HEADER + "1,5.5,0.02", encoding) == {1: [(5.5, 0.02)]}


def test_options_settle_what_the_text_leaves_open(post):
    write_result("a.h5")
    Path("m.txt").write_text("harmonic\tx (mm)\tamplitude (mm)\n1\t1,250\t20\n1\t2,500\t21\n")
    plot = ("plot", "a.h5", "--measurements", "m.txt", "-o", "a.png")
    outcome = post(*plot)
    assert (outcome.status, "--decimal" in outcome.err) == (2, True), outcome.err
    assert post(*plot, "--decimal", ",", "--separator", "tab", "--skip-rows", 0).status == 0
    found = read_measurements(Path("m.txt"), layout=Layout(decimal=","))
    assert found == {1: [(0.00125, 0.02), (0.0025, 0.021)]}
    assert "only to --measurements" in post("plot", "a.h5", "--decimal", ",").err


def test_an_install_without_the_solver_is_told_how_to_get_it(post, monkeypatch):
    write_result("a.h5")
    monkeypatch.setitem(sys.modules, "_undula.libraries", None)
    outcome = post("plot", "a.h5", "--measurements", "m.csv", "-o", "a.png")
    assert (outcome.status, "pip install ." in outcome.err) == (4, True)
    assert post("plot", "a.h5", "-o", "a.png").status == 0
