"""A result and a checkpoint that the first format's program wrote, as users have them."""

import zlib
from pathlib import Path

import h5py
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import undula

FOLDER = Path(__file__).resolve().parents[2] / "tests/format_1"
RESULT = FOLDER / "result.h5"
CHECKPOINT = FOLDER / "result.h5.checkpoint"


def test_the_result_opens_and_agrees_with_its_case():
    result = undula.open(RESULT)
    assert result.attrs["format_version"] == 1
    assert result.attrs["status"] == "complete"
    assert_allclose(result.time, [0, 0.3, 0.6, 0.9, 1])
    assert_allclose(result.depth.squeeze(), np.interp(result.x, [20, 40], [2, 0.6]), rtol=1e-6)
    gauges = undula.open(RESULT, group="gauges")
    assert_allclose(gauges.eta[-1], result.eta[-1].squeeze().sel(x=[20, 40]), atol=1e-6)
    assert_allclose(undula.open(RESULT, group="kinematics").time, [0, 0.25, 0.5, 0.75, 1])
    highest = undula.open(RESULT, group="statistics")["max"].squeeze().sel(x=20)
    assert_allclose(highest, gauges.eta[5:, 0].max(), atol=1e-6)


def test_the_checkpoint_has_the_format_that_is_described():
    with h5py.File(CHECKPOINT) as checkpoint:
        assert checkpoint.attrs["format_version"] == 1
        names = []
        checkpoint.visit(names.append)
        for item in (checkpoint[name] for name in names):
            if isinstance(item, h5py.Dataset):
                assert zlib.crc32(item[()].tobytes()) == item.attrs["crc32"], item.name
        result = undula.open(RESULT)
        assert checkpoint["result/run_id"][()].tobytes().decode() == result.attrs["run_id"]
        assert checkpoint["state/time"][()] == 1
        assert_array_equal(checkpoint["state/eta"][()].astype(np.float32), result.eta[-1])
        assert checkpoint["state/mixing_length"][()].max() > 0
