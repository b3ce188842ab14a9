"""Typesets the manual's LaTeX as MathML, so that its pages need no script and no network."""

import html
import re

from latex2mathml.converter import convert
from mkdocs.exceptions import PluginError

_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)
_LABEL = re.compile(r"\\tag\{(.*?)\}")
_ALIGNED = re.compile(r"\\(begin|end)\{aligned\}")


def _typeset(match: re.Match[str]) -> str:
    latex = html.unescape(match[2]).strip()
    label = _LABEL.search(latex)
    plain = _ALIGNED.sub(r"\\\1{align*}", _LABEL.sub("", latex))
    mathml = convert(plain, display="block" if match[1] == "div" else "inline")
    # The converter passes a command that it does not know through as text.
    if unknown := re.search(r"\\[A-Za-z]+", mathml):
        raise PluginError(f"{unknown[0]} cannot be typeset, in: {latex}")
    if match[1] == "span":
        return mathml
    tag = f'<span class="label" id="{label[1]}">({label[1]})</span>' if label else ""
    return f'<div class="equation">{mathml}{tag}</div>'


def on_page_content(content: str, **_: object) -> str:
    return _FORMULA.sub(_typeset, content)
