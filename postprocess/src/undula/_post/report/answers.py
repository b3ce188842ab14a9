"""The sections of a page that hold its answers."""

from collections.abc import Iterator
from itertools import islice

from undula._errors import UnsuitableError
from undula._post.answers.command import ANSWERS
from undula._post.answers.seas import Sea
from undula._post.report.pictures import still
from undula._post.report.section import Section, table_of

_MOST_PICTURES = 9
_TITLES = {"agitation": "Waves at the berths", "extremes": "Extremes"}


def answer_sections(seas: list[Sea], all_kinds: bool = False) -> Iterator[Section]:
    """Agitation if there are berths. With `all_kinds`, also whatever the other series give."""
    with seas[0].first() as request:
        holds = request.run.holds
        kinds = ["agitation"] * holds("berths")
        if all_kinds:
            kinds += ["extremes"] * any(map(holds, ("loads", "discharge", "runup", "gauges")))
            kinds += ["agitation"] * (holds("gauges") and not holds("berths"))
        titles = _TITLES | ({} if holds("berths") else {"agitation": "Waves at the gauges"})
    for kind in kinds:
        section = Section(titles[kind])
        try:
            answer = ANSWERS[kind](seas)
            section.tables = list(map(table_of, answer.tables))
            drawn = islice(answer.pictures.values(), _MOST_PICTURES)
            section.pictures = [still(draw()) for draw in drawn]
            if more := len(answer.pictures) - len(section.pictures):
                section.notes.append(f"`undula-post {kind}` draws {more} more pictures.")
        except UnsuitableError as error:
            section.notes.append(f"Not found: {error}.")
        yield section
