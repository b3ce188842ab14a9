"""`undula-post animate`: the surface in motion."""

import math
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import imageio_ffmpeg
import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from PIL import Image

from undula._errors import InputError, OutputError, UnsuitableError
from undula._post.files import file_for, refuse_unless_drawn, replacing
from undula._post.messages import note, say, warn
from undula._post.request import Request
from undula._post.run import Run
from undula._post.scenes import Scene, map_scene, profile_scene
from undula._post.window import between
from undula._series import even_span, read_block, time_blocks, times

FEWEST_A_PERIOD = 4
_GIF_COLOURS = 160
_FRAMES_PER_PERIOD = 8
"""With fewer the eye loses the crests, and may see them run backwards."""


def animate(request: Request, output: str | None, most_frames: int, fps: float) -> None:
    target = file_for(request.run.path, output, (".gif", ".mp4"))
    refuse_unless_drawn(target, request.options.overwrite)
    write = _write_mp4 if target.suffix.lower() == ".mp4" else _write_gif
    eta = choose_frames(request, most_frames, request.options.end)
    time = times(eta)
    if (count := frames_a_period(request.run, eta)) < FEWEST_A_PERIOD:
        warn(f"with {count:.2g} snapshots a period the waves may seem to stand or reverse")
    if (
        time[0] - times(between(request.run.eta, request.options.start, None))[0]
        > time[1] - time[0]
    ):
        note(f"showing t = {time[0]:g} to {time[-1]:g} s; more --frames would show more")
    scene = scene_of(request, eta)
    with replacing(target) as partial:
        write(render(scene, eta), partial, fps)
    say(str(target))


def frames_a_period(run: Run, eta: xr.DataArray) -> float:
    return min(run.nominal_periods, default=math.inf) / float(np.diff(times(eta)[:2])[0])


def choose_frames(request: Request, most: int, end: float | None) -> xr.DataArray:
    """Evenly spaced snapshots up to the end: all of the run, unless that would blur the waves."""
    eta = between(request.run.eta, request.options.start, end)
    eta = eta.isel(time=even_span(times(eta)))
    time = times(eta)
    if time.size < 2:
        raise UnsuitableError("an animation needs two snapshots or more: see output.surface.every")
    clear = frames_a_period(request.run, eta) / _FRAMES_PER_PERIOD + 1e-6
    stride = max(1, math.floor(min(math.ceil(time.size / most), clear)))
    first = time.size - 1 - stride * min(most - 1, (time.size - 1) // stride)
    return eta.isel(time=slice(first, None, stride))


def scene_of(request: Request, eta: xr.DataArray) -> Scene:
    options = request.options
    if not (request.run.is_flume or options.x is not None or options.y is not None):
        return map_scene(request, *_range_over_time(eta))
    if options.mirror:
        raise InputError("--mirror applies only to a map, not to a flume or a line")
    return profile_scene(request, *_range_over_time(request.line.of(eta)), envelope=False)


def _range_over_time(eta: xr.DataArray) -> tuple[float, float]:
    low = high = 0.0
    for block in time_blocks(eta):
        values = read_block(eta, block)
        low, high = np.nanmin(values, initial=low), np.nanmax(values, initial=high)
    return float(low), float(high)


def _still_layers(scene: Scene) -> tuple[np.ndarray, Image.Image]:
    """What lies under the moving artists, and what lies over them."""
    canvas: Any = scene.page.canvas  # Matplotlib leaves its methods untyped.
    over: list[Artist] = []
    for axes in scene.page.panels:
        inside = [*axes.images, *axes.patches, *axes.collections, *axes.lines, *axes.texts]
        if any(artist in scene.moving for artist in inside):
            over += [a for a in (*inside, *axes.spines.values()) if a not in scene.moving]
    for artist in (*scene.moving, *over):
        artist.set_animated(True)  # which leaves it out of the canvas's own drawing
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())
    under = pixels.copy()
    pixels[:] = 0
    for artist in sorted(over, key=Artist.get_zorder):
        scene.page.figure.draw_artist(artist)
    return under, Image.fromarray(pixels.copy())


def render(scene: Scene, eta: xr.DataArray) -> Iterator[Image.Image]:
    """Axes and labels take most of the time to draw, so they are drawn once and kept."""
    canvas: Any = scene.page.canvas
    under, over = _still_layers(scene)
    time = times(eta)
    decimals = max(0, math.ceil(-math.log10(time[1] - time[0]) - 1e-6))
    for index in range(time.size):
        scene.show(eta[index].load(), f".{decimals}f")
        pixels = np.asarray(canvas.buffer_rgba())
        pixels[:] = under
        for artist in scene.moving:
            scene.page.figure.draw_artist(artist)
        yield Image.alpha_composite(Image.fromarray(pixels), over).convert("RGB")


def _palette(frame: Image.Image) -> Image.Image:
    """One for all frames, so that colours do not flicker. A colour bar holds them all."""
    palette = frame.quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE)
    colours = np.array(palette.getpalette(), dtype=np.uint8).reshape(-1, 3)
    colours[colours.min(axis=1) >= 249] = 255  # or the page comes out grey
    palette.putpalette(colours.tobytes())
    return palette


def _write_gif(frames: Iterator[Image.Image], path: Path, fps: float) -> None:
    first = next(frames)
    palette = _palette(first)
    head, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in chain([first], frames)
    )
    head.save(path, save_all=True, append_images=rest, duration=1000 / fps, loop=0, optimize=False)


def _write_mp4(frames: Iterator[Image.Image], path: Path, fps: float) -> None:
    first = next(frames)
    source = f"-f rawvideo -pix_fmt rgb24 -s {first.width}x{first.height} -r {fps} -i -"
    # Players want 4:2:0 colour, which wants even sides.
    encoding = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white -pix_fmt yuv420p -movflags +faststart"
    command = [_ffmpeg(), "-y", "-v", "error", *source.split(), *encoding.split()]
    if (status := _feed([*command, str(path.absolute())], chain([first], frames))) != 0:
        raise OutputError(f"ffmpeg failed with exit status {status}")


def _ffmpeg() -> str:
    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError as error:
        raise OutputError("an MP4 needs ffmpeg, which is not installed; a .gif does not") from error


def _feed(command: list[str], frames: Iterable[Image.Image]) -> int:
    try:
        process = subprocess.Popen(command, stdin=subprocess.PIPE)
    except OSError as error:
        raise OutputError(f"cannot run ffmpeg as {command[0]}: {error.strerror}") from error
    assert process.stdin is not None
    try:
        # If ffmpeg stops early, its own message and status say why.
        with suppress(BrokenPipeError), process.stdin as pipe:
            for frame in frames:
                pipe.write(frame.tobytes())
    finally:
        process.wait()
    return process.returncode
