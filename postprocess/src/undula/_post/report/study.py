"""The page about a study, which opens with its answers."""

import warnings
from collections import Counter
from pathlib import Path

from undula._errors import IncompleteResultWarning
from undula._post.answers.seas import seas_of
from undula._post.field_plots import plot_bed
from undula._post.files import file_for, refuse_unless_drawn
from undula._post.report.answers import answer_sections
from undula._post.report.facts import Table, set_up
from undula._post.report.section import Section, write_page
from undula._post.request import Options
from undula._study import Member, read_members

_MOST_ROWS = 200


def study_report(folder: Path, options: Options, output: str | None) -> None:
    named = folder.resolve()
    target = file_for(named.with_name(f"{named.name}.study"), output, (".html", ".htm"))
    refuse_unless_drawn(target, options.overwrite)
    members = read_members(folder)
    with warnings.catch_warnings(record=True) as left_out:
        warnings.simplefilter("always", IncompleteResultWarning)
        seas = seas_of(folder, options)
    cautions: dict[str, list[int]] = {}
    for sea in seas:
        for number, request in zip(sea.paths, sea.requests(), strict=True):
            for text in str(request.run.surface.attrs.get("warnings", "")).splitlines():
                cautions.setdefault(text, []).append(number)
    answers = list(answer_sections(seas, all_kinds=True))
    first = next(iter(seas[0].paths))
    with seas[0].first() as request:
        site = Section(f"Set-up of member {first}", set_up(request.run))
        site.draw(request.without_limits(), plot_bed)
        title, attrs = request.run.surface.attrs.get("title"), dict(request.run.surface.attrs)
    is_whole = all(member.status == "complete" for member in members)
    write_page(
        target,
        title=title or named.name,
        file=f"{named.name}, a study of {len(members)} members",
        attrs=attrs | {"status": "complete" if is_whole else "incomplete"},
        state=" ".join(f"{one.message}." for one in left_out) or None,
        answers=answers,
        warnings=[f"{_named(numbers)}: {text}" for text, numbers in cautions.items()],
        sections=[_members(members), site],
        case_note=f"That of member {first}, with every default filled in.",
    )


def _named(numbers: list[int]) -> str:
    others = f" and {len(numbers) - 1} more" * (len(numbers) > 1)
    return f"Member {numbers[0]}{others}"


def _members(members: list[Member]) -> Section:
    """Those that are not complete come first, so that no long list hides them."""
    counts = Counter(member.status for member in members)
    shown = sorted(members, key=lambda member: member.status == "complete")[:_MOST_ROWS]
    caption = ", ".join(f"{count} {status}" for status, count in counts.items())
    caption += f"; the first {len(shown)} are listed" * (len(shown) < len(members))
    rows = [[str(one.number), *map(str, one.keys.values()), one.status] for one in shown]
    section = Section(
        "Members", tables=[Table(caption, ["Member", *members[0].keys, "status"], rows)]
    )
    section.notes = [f"Member {one.number}: {one.message}" for one in shown if one.message]
    return section
