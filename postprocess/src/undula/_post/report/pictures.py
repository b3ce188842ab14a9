"""Pictures and animations that lie inside the page."""

import base64
import io
from dataclasses import dataclass

from matplotlib import rcParams
from PIL import Image

from undula._post.animate import FEWEST_A_PERIOD, choose_frames, frames_a_period, render, scene_of
from undula._post.request import Request
from undula._post.style import HEADING, Page
from undula._series import times

_MOST_FRAMES = 100
_FILM_BYTES = 3e6
_FRAMES_A_SECOND = 12


@dataclass(frozen=True)
class Picture:
    caption: str
    width: int  # in CSS pixels
    frames: list[str]  # as data addresses
    rate: int = 0  # frames a second; with 0 it waits to be played


def still(page: Page) -> Picture:
    width, dpi = round(page.figure.get_figwidth() * 100), rcParams["savefig.dpi"]
    png = io.BytesIO()
    page.figure.savefig(png, format="png", pil_kwargs={"compress_level": 0})
    return Picture(page.caption, width, [_address(Image.open(png), dpi, quality=88)])


def film(request: Request) -> Picture:
    """The surface in motion, as frames rather than a video: every browser shows and prints them."""
    eta = choose_frames(request, _MOST_FRAMES, _end(request))
    scene = scene_of(request, eta)
    frames = [_address(frame, scene.page.figure.dpi, quality=60) for frame in render(scene, eta)]
    while len(frames) > 2 and sum(map(len, frames)) > _FILM_BYTES:
        del frames[0]
    time = times(eta)[-len(frames) :]
    caption = f"{scene.page.caption}; t = {time[0]:.6g} to {time[-1]:.6g} s"
    is_fluent = frames_a_period(request.run, eta) >= FEWEST_A_PERIOD and len(frames) > 8
    if not is_fluent:
        caption += f". Snapshots {time[1] - time[0]:.4g} s apart are too few to follow the waves"
    width = round(scene.page.figure.get_figwidth() * 100)
    return Picture(caption, width, frames, _FRAMES_A_SECOND if is_fluent else 0)


def _end(request: Request) -> float | None:
    """The film's last time. A focused group may have left by the end of the run."""
    if request.options.limits_time:
        return request.options.end
    trains = request.run.case.trains
    end = max((t.focus_time + 4 * t.period for t in trains if t.focus_time and t.period), default=0)
    return end if (times(request.run.eta) <= end).sum() > 8 else None


def _address(image: Image.Image, dpi: float, quality: int) -> str:
    """A picture as a data address, without the title and caption that the page has as text."""
    webp = io.BytesIO()
    body = image.crop((0, round(HEADING * dpi), *image.size)).convert("RGB")
    body.thumbnail((16000, 16000))  # WebP holds no more.
    body.save(webp, "WEBP", quality=quality, method=2)
    return "data:image/webp;base64," + base64.b64encode(webp.getvalue()).decode()
