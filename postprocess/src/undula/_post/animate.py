"""`undula-post animate`: the surface in motion."""

import math
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import imageio_ffmpeg
import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from PIL import Image

from undula._errors import InputError, ResourceError, UnsuitableError
from undula._post.field_plots import Scene, map_scene, profile_scene
from undula._post.files import file_for, refuse_unless_drawn, replacing
from undula._post.request import Request
from undula._post.run import Run
from undula._post.style import value_range
from undula._post.window import between
from undula._post.words import note, say, warn
from undula._series import even_span, extremes, times

FEWEST_A_PERIOD = 4
_GIF_COLOURS = 255
_FRAMES_PER_PERIOD = 8
"""With fewer frames to a wave period the eye loses the crests, and may see them run backwards."""


def animate(request: Request, output: str | None, most_frames: int, fps: float) -> None:
    target = file_for(request.run.path, output, (".gif", ".mp4"))
    refuse_unless_drawn(target, request.options.overwrite)
    write = _write_mp4 if target.suffix.lower() == ".mp4" else _write_gif
    eta = choose_frames(request, most_frames, request.options.end)
    time = times(eta)
    if (count := frames_a_period(request.run, eta)) < FEWEST_A_PERIOD:
        warn(f"with {count:.2g} snapshots a period the waves may seem to stand or reverse")
    if time[0] - times(request.within(request.run.eta))[0] > time[1] - time[0]:
        note(f"showing t = {time[0]:g} to {time[-1]:g} s; more --frames would show more")
    frames = render(scene_of(request, eta), eta)
    with replacing(target) as partial:
        write(next(frames), frames, partial, fps)
    say(str(target))


def frames_a_period(run: Run, eta: xr.DataArray) -> float:
    return min(run.nominal_periods, default=math.inf) / float(np.diff(times(eta)[:2])[0])


def choose_frames(request: Request, most: int, end: float | None) -> xr.DataArray:
    """Evenly spaced snapshots up to the end: all of the run, unless that would blur the waves."""
    eta = between(request.run.eta, request.options.start, end)
    eta = eta.isel(time=even_span(times(eta)))
    if len(eta) < 2:
        raise UnsuitableError("an animation needs two snapshots or more: see output.surface.every")
    clear = frames_a_period(request.run, eta) / _FRAMES_PER_PERIOD + 1e-6
    stride = max(1, math.floor(min(math.ceil(len(eta) / most), clear)))
    return eta[(len(eta) - 1) % stride :: stride][-most:]


def scene_of(request: Request, eta: xr.DataArray) -> Scene:
    """A map or a profile, with one scale that holds all these snapshots."""
    options = request.options
    if not (request.run.is_flume or options.x is not None or options.y is not None):
        return map_scene(request, *extremes(eta))
    if options.mirror:
        raise InputError("--mirror applies only to a map, not to a flume or a line")
    return profile_scene(request, *value_range(*extremes(request.line.shown(eta))))


def _still_layers(scene: Scene) -> tuple[np.ndarray, Image.Image]:
    """The pixels that lie under the moving artists, and those that lie over them."""
    canvas: Any = scene.page.canvas  # Matplotlib leaves its methods untyped.
    over: list[Artist] = []
    for axes in scene.page.panels:
        inside = [*axes.images, *axes.patches, *axes.collections, *axes.lines, *axes.texts]
        if any(artist in scene.moving for artist in inside):
            still = (a for a in (*inside, *axes.spines.values()) if a not in scene.moving)
            over += [artist for artist in still if artist.get_zorder() >= 0]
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
    """A frame for each snapshot. Axes and labels are slow to draw, so they are drawn once."""
    canvas: Any = scene.page.canvas
    under, over = _still_layers(scene)
    decimals = max(0, math.ceil(-math.log10(np.diff(times(eta))[0]) - 1e-6))
    for snapshot in eta:
        scene.show(snapshot.load(), f".{decimals}f")
        pixels = np.asarray(canvas.buffer_rgba())
        pixels[:] = under
        for artist in scene.moving:
            scene.page.figure.draw_artist(artist)
        yield Image.alpha_composite(Image.fromarray(pixels), over).convert("RGB")


def _write_gif(first: Image.Image, rest: Iterator[Image.Image], path: Path, fps: float) -> None:
    # With one palette for all frames the colours do not flicker. A colour bar holds them all.
    palette = first.quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2000)
    colours = np.array(palette.getpalette(), dtype=np.uint8).reshape(-1, 3)
    colours[colours.min(axis=1) >= 249] = 255  # or the page comes out grey
    palette.putpalette(colours.tobytes())
    frames = chain([first], rest)
    head, *tail = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    head.save(path, save_all=True, append_images=tail, duration=1000 / fps, loop=0, optimize=False)


def _write_mp4(first: Image.Image, rest: Iterator[Image.Image], path: Path, fps: float) -> None:
    source = f"-y -v error -f rawvideo -pix_fmt rgb24 -s {first.width}x{first.height} -r {fps} -i -"
    # Players want 4:2:0 colour, which wants even sides.
    encoding = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white -pix_fmt yuv420p -movflags +faststart"
    try:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), *source.split(), *encoding.split()]
        ffmpeg: Any = subprocess.Popen([*command, path.absolute()], stdin=subprocess.PIPE)
    except (RuntimeError, OSError) as error:
        raise ResourceError(
            f"cannot run ffmpeg, which an MP4 needs and a .gif does not: {error}"
        ) from error
    # If ffmpeg stops early, its own message and status say why.
    with suppress(BrokenPipeError), ffmpeg:
        ffmpeg.stdin.writelines(frame.tobytes() for frame in chain([first], rest))
    if ffmpeg.returncode != 0:
        raise ResourceError(f"ffmpeg failed with exit status {ffmpeg.returncode}")
