"""When a document was written, and so when its events happened."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from itertools import filterfalse

from corefcore.core.dates import IN_FIGURES, MONTH, TENS, WEEKDAY, YEAR, Period, day_of, period_of
from corefcore.core.document import DATE, Argument, Document, Mention, label_key

TIME = "Time"
TOP = 600  # characters in which a dateline is looked for
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_FULL_DATE = rf"(?:{IN_FIGURES}|(?:{MONTH} ?\.? {_DAY}|\b{_DAY} {MONTH}) ?,? {YEAR})"
_DATELINES = (
    rf"<(?:date_?time|dateline|date)>[^<]*?({_FULL_DATE})",
    # A line of its own, or one that a label or a byline opens
    rf"^\W*(?:(?:by|date(?! of (?!pub))|(?:first |last )?(?:published|posted|updated))"
    rf"\b.{{0,60}}?)?(?:{WEEKDAY} ?,? )?({_FULL_DATE})"
    r"[^a-z\n]*(?:(?:at|[ap]\.?m|(?-i:[A-Z]{1,4}))\b[^a-z\n]*)*$",
    # GOMA, Congo, March 3, 2021 (Reuters) -
    rf"^(?:<p>)?(?-i:[A-Z]{{3}})[\w .'-]{{0,30}}(?:[,(][\w .,'()]{{0,40}}?|\s[-–—]+\s)"
    rf"({_FULL_DATE})\)? ?(?:[(/:—–]|-+ )",
)
# A date that only happens to end a wrapped line, or to follow capitals
_LEADS_TO_DATE = re.compile(
    rf"\b(?:on|of|since|until|from|to|and|by|before|after)\s+(?:{WEEKDAY},?\s+)?$", re.I
)
_LABEL = re.compile(r"(?:published|posted|updated)\b.{0,60}\s*$", re.I)
_POST = re.compile(r"""<post\b[^<>]*\bdatetime\s*=\s*["'](\d{4}-\d\d-\d\d)""", re.I)
_DAY_AND_MONTH = re.compile(r"(?<![\d/:-])(\d\d?)[-/](\d\d?)[-/]")
_IN_ID = re.compile(r"(?:(?<=[A-Za-z\d]_)|(?<=[A-Z]{3})|\b(?=\d{4}-))(\d{4}(-?)\d\d\2\d\d)(?!\d)")
_TO_COME = re.compile(
    r"\b(?:will|shall|won['’]t|['’]ll|(?:is|are) to|upcoming"
    r"|(?:due|set|scheduled|expected|slated|planned|plans?|going|intends?) (?:to|for))\b"
    r"|\bfor $",  # called a strike for Friday
    re.I,
)
_WAS_TO_COME = re.compile(r"\b(?:was|were|had been) (?:\w+ )?(?:due|set|scheduled|planned)\b", re.I)
# What a Time argument may leave out, though it changes the days
_OPENING = re.compile(rf"(?:{TENS}[ -]|\b(?:day|week|month|year)s? from )$", re.I)
_RANGE_END = re.compile(rf" ?[-–] ?(?:{_DAY} {MONTH}|{MONTH} {_DAY}\b)(?:,? {YEAR})?", re.I)
_NEAR = timedelta(31)
_LOOK_BACK = 50  # characters before a trigger or its time


@dataclass(frozen=True, eq=False)
class Calendar:
    """A document's dates. `day_first` says how to read 03/04/2021; unset, that is no date."""

    document: Document
    day_first: bool | None = None

    @property
    def stated(self) -> str:
        return self.document.metadata.get(DATE, "").strip()

    @cached_property
    def written(self) -> date | None:
        """From the metadata's `date`, else a dateline, else an id such as AFP_ENG_20100414.0615."""
        if self.stated:
            return _stated_day(self.stated, self.day_first)
        top = self.document.text[:TOP].replace("\r", "\n")
        lines = (line for each in _DATELINES for line in re.finditer(each, top, re.I | re.M))
        found = (*filterfalse(_is_in_prose, lines), *_IN_ID.finditer(self.document.id))
        return next(filter(None, (_stated_day(m[1], self.day_first) for m in found)), None)

    def period(self, mentions: Iterable[Mention]) -> Period | None:
        """The narrowest that these mentions' Time arguments name; of equals, the first."""
        times = ((m, a) for m in mentions for a in times_of(m))
        periods = filter(None, (self._period(*pair) for pair in times))
        return min(periods, key=lambda period: period.last - period.first, default=None)

    def _period(self, mention: Mention, time: Argument) -> Period | None:
        text, start = self.document.text, time.span.start
        before = [text[max(0, at - _LOOK_BACK) : at] for at in (mention.span.start, start)]
        clauses = [re.split(r"[.;!?]\s", words)[-1] for words in before]
        ahead = mention.realis != "Actual" and any(map(_TO_COME.search, clauses))
        post = bisect_right(self._posts, start, key=lambda post: post[0])
        today = _stated_day(self._posts[post - 1][1], None) if post else self.written
        opening, end = _OPENING.search(before[1]), _RANGE_END.match(text, time.span.end)
        phrase = time.text or time.span.text(text)
        phrase = (opening[0] if opening else "") + phrase + (end[0] if end else "")
        period = period_of(phrase, today, ahead, self.day_first)
        # "Talks start on March 20" and "was due on March 3" name a near day, not one a year off.
        is_open = any(map(_WAS_TO_COME.search, clauses)) if ahead else mention.realis == "Other"
        if is_open and today and period and abs(period.first - today) > _NEAR:
            other = period_of(phrase, today, not ahead, self.day_first)
            if other and other.first == other.last and abs(other.first - today) <= _NEAR:
                return other
        return period

    @cached_property
    def _posts(self) -> list[tuple[int, str]]:
        return [(post.start(), post[1]) for post in _POST.finditer(self.document.text)]


def times_of(mention: Mention) -> list[Argument]:
    return [argument for argument in mention.arguments if label_key(argument.role) == "time"]


def calendars(documents: Sequence[Document]) -> Iterator[Calendar]:
    """One date such as 13/04/2021 shows how the whole collection writes them."""
    stated = (_DAY_AND_MONTH.search(d.metadata.get(DATE, "")) for d in documents)
    pairs = [(int(found[1]), int(found[2])) for found in stated if found]
    orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    day_first = orders.pop() if len(orders) == 1 else None
    return (Calendar(document, day_first) for document in documents)


def _is_in_prose(line: re.Match[str]) -> bool:
    before, after = line.string[: line.start(1)], line.string[line.end(1) :]
    ends_clause = re.match(r"[.,;:](?! *\d)", after)
    return bool(ends_clause and _LEADS_TO_DATE.search(before) and not _LABEL.search(before))


def _stated_day(words: str, day_first: bool | None) -> date | None:
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", words):  # a spreadsheet's cell with no date format
        return _SPREADSHEET_EPOCH + timedelta(int(words[:5]))
    if re.fullmatch(r"1\d{9}(?:\d{3})?(?:\.\d+)?", words):
        return datetime.fromtimestamp(int(words[:10]), UTC).date()
    if iso := re.match(r"\d{4}-\d\d-\d\d|(?:19|20)\d{6}", words):
        with suppress(ValueError):
            return date.fromisoformat(iso[0])
    words = re.sub(r"\d\d:\d\d:\d\d \S+ (?=\d{4}$)", "", words[:100])  # as Twitter writes it
    words = re.sub(r"(?i)^(?:first |last )?(?:published|posted|updated)(?: on|:)? ", "", words)
    day = day_of(words, day_first)
    if day and day.year > date.today().year + 1 and str(day.year) not in words:  # 14-Mar-65
        return day.replace(year=day.year - 100)
    return day
