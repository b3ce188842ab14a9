from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image, ImageSequence

from synthetic import write_result


def frames(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB"), "i2") for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("flume", [False, True])
def test_the_picture_moves_and_repeats_each_period(post, flume):
    write_result("a.h5", flume=flume)
    assert post("animate", "a.h5", "--start", 28).out == "a.gif\n"
    below_caption = [frame[110:] for frame in frames("a.gif")]
    assert len(below_caption) == 17
    first, half, whole = below_caption[::8]
    assert np.abs(first - half).mean() > 1
    assert np.abs(first - whole).mean() < 0.01


def test_the_colour_scale_is_fixed(post):
    write_result("a.h5", time=[0, 1, 2], surface=lambda t, *_: t + 1, waves=[], boundaries={})
    post("animate", "a.h5")
    brightness = [frame[130:170, 150:200].mean() for frame in frames("a.gif")]
    assert brightness[0] > brightness[1] + 20 > brightness[2] + 40


def test_few_frames_show_the_end_rather_than_skip_waves(post):
    write_result("a.h5", flume=True)
    outcome = post("animate", "a.h5", "--frames", 9, "--fps", 10, "-o", "out/")
    assert "t = 28 to 30 s" in outcome.err
    with Image.open("out/a.gif") as image:
        assert (image.n_frames, image.info["duration"]) == (9, 100)


def test_one_snapshot_is_no_animation(post):
    write_result("a.h5", time=[0])
    outcome = post("animate", "a.h5")
    assert outcome.status == 2
    assert "two snapshots" in outcome.err


def test_mp4_with_a_broken_ffmpeg(post, monkeypatch, tmp_path):
    write_result("a.h5")
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "missing"))
    outcome = post("animate", "a.h5", "-o", "a.mp4")
    assert outcome.status == 4
    assert "ffmpeg" in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["a.h5"]


def test_an_mp4_needs_no_ffmpeg_on_the_path_and_shows_what_the_gif_does(post, monkeypatch):
    write_result("a.h5")
    monkeypatch.setenv("PATH", "")
    for name in ("a.gif", "-a b:c.mp4"):
        assert post("animate", "a.h5", "--start", 29, "--fps", 10, f"-o{name}").status == 0
    decoded = imageio_ffmpeg.read_frames(str(Path("-a b:c.mp4").absolute()))
    video = next(decoded)
    assert (video["codec"], video["pix_fmt"][:7], video["fps"]) == ("h264", "yuv420p", 10)
    drawn = np.array(frames("a.gif"))
    played = [np.frombuffer(raw, np.uint8).reshape(*video["size"][::-1], 3) for raw in decoded]
    assert len(played) == 9
    for index, frame in enumerate(played):
        errors = np.abs(drawn - frame[: drawn.shape[1], : drawn.shape[2]]).mean(axis=(1, 2, 3))
        assert errors.argmin() == index
        assert errors.min() < 4
