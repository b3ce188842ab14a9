"""Typesets the manual's LaTeX as MathML, so that its pages need no script and no network."""

import html
import re

from latex2mathml.converter import convert
from mkdocs.exceptions import PluginError

_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)
_LABEL = re.compile(r"\\tag\{(.*?)\}")
# The converter knows no `aligned`, and loses the face of a lone letter in these two forms.
_LATEX_MENDS = {
    r"\\(begin|end)\{aligned\}": r"\\\1{align*}",
    r"\\mathbf\s+(\w)": r"\\mathbf{\1}",
    r"\\mathrm(?:\{(\w)\}|\s+(\w))": r"\\text{\1\2}",
}
# Browsers space bars and slashes as operators, and put no space after a function's name.
_MATHML_MENDS = {
    r"<mo([^>]*>&#x000(?:7C|2F);)": r'<mo lspace="0" rspace="0"\1',
    r"(<mi>[a-z]{2,}</mi>)(?=<m[in]>)": r'\1<mspace width="0.17em"></mspace>',
}


def _mend(text: str, mends: dict[str, str]) -> str:
    for pattern, replacement in mends.items():
        text = re.sub(pattern, replacement, text)
    return text


def _typeset(match: re.Match[str]) -> str:
    latex = html.unescape(match[2]).strip()
    label = _LABEL.search(latex)
    plain = _mend(_LABEL.sub("", latex), _LATEX_MENDS)
    mathml = _mend(
        convert(plain, display="block" if match[1] == "div" else "inline"), _MATHML_MENDS
    )
    # The converter passes a command that it does not know through as text.
    if unknown := re.search(r"\\[A-Za-z]+", mathml):
        raise PluginError(f"{unknown[0]} cannot be typeset, in: {latex}")
    if match[1] == "span":
        return mathml
    tag = f'<span class="label" id="{label[1]}">({label[1]})</span>' if label else ""
    return f'<div class="equation">{mathml}{tag}</div>'


def on_page_content(content: str, **_: object) -> str:
    return _FORMULA.sub(_typeset, content)
