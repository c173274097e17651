"""The days that a phrase such as “Saturday” or “last week” names. dateparser reads the words."""

from __future__ import annotations

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b\.?"
)
YEAR = r"\b(?:1[5-9]|20)\d\d\b"
TENS = r"\b(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
IN_FIGURES = r"\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2})(?!\d)"
CLOCK = r"\b\d\d?(?:(?: ?[:.] ?\d\d)? ?[ap] ?\.? ?m\b(?: ?\.)?| ?: ?\d\d(?::\d\d)?| o'clock)"

_MILITARY_TIME = r"\b(?:[01]\d|2[0-3])[0-5]\d ?(?:gmt|utc|bst|ces?t|[ecmp][sd]?t|hrs|hours|local)\b"
_DAY = r"\b\d\d?(?:st|nd|rd|th)?\b"
_PARTS = {"year": YEAR, "month": MONTH, "day": _DAY, "weekday": WEEKDAY}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_PART_OF_DAY = r"(?:morning|afternoon|evening|night)"
_SHIFT = r"(?:(?P<shift>last|past|next|this|coming) )?"
_NO_DAYS = re.compile(
    r"^(?:before|after|until|till|by|for|within)\b|(?:earlier|later|before|after|prior)$"
    r"|\b(?:half an?|\d{4,}|(?:more than|less than|over) \S+) \w+ ago\b"
    r"|\b(?:following|previous|that|same|every|each|few|several|the next)\b"
    r"|^(?:prior to|ahead of|up to)\b|\beve of\b|\bthe last (?:week|month|year)$"
    r"|\b(?:day|week|month|year)s? (?:before(?! yesterday)|after(?! tomorrow)|from|prior to) "
    rf"|\b{MONTH} (?:\d\d? )?['’]\d\d\b"
)
_RANGES = (
    re.compile(rf"(?P<month>{MONTH} )(?P<a>\d\d?) ?(?:-|to|and) ?(?P<b>\d\d?)\b(?P<rest>.*)"),
    re.compile(rf"(?P<a>{_DAY}) ?(?:-|to|and) ?(?P<b>{_DAY})(?P<rest> {MONTH}.*)"),
    re.compile(rf"(?P<a>{YEAR}) ?- ?(?P<b>{YEAR})"),
    re.compile(rf"(?P<a>{YEAR}) ?[-/] ?(?P<b>\d\d)$"),
    re.compile(rf"^(?P<a>.*\b{MONTH}.*)-(?P<b>(?:{_DAY} )?{MONTH}.*)"),
    re.compile(rf"^(?P<a>.*\b{WEEKDAY})-(?P<b>{WEEKDAY}.*)"),
    re.compile(r"(?P<a>.+) (?:to|and|until|through) (?P<b>.+)"),
)
_ON_THE_CALENDAR = re.compile(
    rf"{IN_FIGURES}|{_DAY}[ -](?:of )?{MONTH}(?:[ -]{YEAR}|-\d\d\b)?"
    rf"|\b{MONTH} (?:the )?{_DAY}(?: {YEAR})?|\b{MONTH} (?:of )?{YEAR}"
)
_FROM_TODAY = re.compile(
    r"\b(?:yesterday|today|tomorrow|(?:last|this|next) (?:week|month|year)\b"
    r"|\S+ (?:day|week|month|year|decade)s? ago)"
)


@dataclass(frozen=True, order=True, slots=True)
class Period:
    """Whole days, both ends included."""

    first: date
    last: date

    def overlaps(self, other: Period) -> bool:
        return self.first <= other.last and other.first <= self.last

    @property
    def brief(self) -> str:
        """As `str`, but a whole year is “2031” and a whole month “2031-03”."""
        first, last = self.first, self.last
        if first.day == 1 and first.year == last.year:
            if (first.month, last.month, last.day) == (1, 12, 31):
                return f"{first.year:04}"
            if first.month == last.month and last.day == monthrange(last.year, last.month)[1]:
                return f"{first.year:04}-{first.month:02}"
        return str(self)

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


@lru_cache(maxsize=4096)
def period_of(
    phrase: str, today: date | None = None, ahead: bool = False, day_first: bool | None = None
) -> Period | None:
    """None where the words fix no days, or need a `today` or a `day_first` that is not known.

    A bare “Saturday” or “3 March” is the latest one, or with `ahead` the coming one.
    """
    words = _plain(phrase)
    if _NO_DAYS.search(words):
        return None
    try:
        period = _range(words, today, ahead, day_first) or _single(words, today, ahead, day_first)
    except (OverflowError, ValueError):  # before year 1 or after 9999
        return None
    if period and words.startswith("since"):
        return Period(period.first, today) if today and period.first <= today else None
    return period


def named_parts(phrase: str) -> dict[str, str]:
    """The one weekday, month, day and year that it names, which compare without any `today`."""
    words = _plain(phrase)
    if _NO_DAYS.search(words) or words.startswith("since") or re.search(IN_FIGURES, words):
        return {}
    found = {part: re.findall(rf"\b{pattern}", words) for part, pattern in _PARTS.items()}
    if not found["month"]:
        del found["day"]
    short = {"weekday": 3, "month": 3, "year": 4}
    return {
        part: own[0][: short[part]] if part in short else own[0].rstrip("stndrh").lstrip("0")
        for part, own in found.items()
        if len(own) == 1
    }


def day_of(words: str, day_first: bool | None = None) -> date | None:
    """The day of a full date in any spelling, whatever the hour and zone."""
    orders = [day_first] if day_first is not None else [False, True]
    if re.match(r"\W*\d{4}", words):
        orders = [False]
    elif re.search(r"\b\d\d?\.\d\d?\.\d\d", words):  # nobody puts the month first with dots
        orders = [True]
    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    found = (_read(words, DATE_ORDER="DMY" if first else "MDY", **settings) for first in orders)
    days = {data.date_obj.date() for data in found if data.date_obj}
    return days.pop() if len(days) == 1 else None


def _plain(phrase: str) -> str:
    """In lower case, without commas or the time of day."""
    words = " ".join(phrase.lower().replace(",", " ").replace("–", "-").split())
    words = re.sub(rf"{_MILITARY_TIME}|{CLOCK}", "", words)
    return re.sub(r" ?(-) ?| (\.)", r"\1\2", words).strip()


def _range(words: str, today: date | None, ahead: bool, day_first: bool | None) -> Period | None:
    # The hyphens of a date in figures join no range.
    patterns = _RANGES[-1:] if re.search(IN_FIGURES, words) else _RANGES
    found = next(filter(None, (pattern.search(words) for pattern in patterns)), None)
    if not found:
        return None
    parts = {"month": "", "rest": ""} | found.groupdict()
    start, end = (f"{parts['month']}{parts[side]}{parts['rest']}" for side in "ab")
    if re.fullmatch(YEAR, start) and re.fullmatch(r"\d\d", end):  # 2019-20, unlike 2019-03
        if (following := str(int(start) + 1)).endswith(end):  # 2008-09 holds that September too
            end = following
        else:
            end = start[:2] + end if end > start[2:] and end > "12" else ""
    is_bare = re.fullmatch(rf"(?:{_DAY} )?{MONTH}(?: {_DAY})?", end)
    if is_bare and re.search(YEAR, start) and (first := _single(start, today, ahead, day_first)):
        today, ahead = first.first, True  # "May 2019 to July"
    if not (last := _single(end, today, ahead, day_first)):
        return None
    # A start that says "last year" counts from today, and any other from the end.
    first = _single(start, today if _FROM_TODAY.search(start) else last.last, False, day_first)
    return first and Period(first.first, last.last)


def _single(words: str, today: date | None, ahead: bool, day_first: bool | None) -> Period | None:
    if found := re.search(IN_FIGURES, words):
        day = day_of(found[0], day_first)
        return Period(day, day) if day else None
    if found := _ON_THE_CALENDAR.search(words):
        if re.search(rf"{YEAR}|-\d\d$", found[0]):
            return _period(found[0], today or date(2000, 1, 1), ahead)
        year = _single(words.replace(found[0], ""), today, ahead, day_first)
        if year and (year.last - year.first).days > 360:  # "3 March last year"
            return _period(f"{found[0]} {year.first.year}", year.first, ahead)
        return _yearless(found[0], words, today, ahead) if today else None
    if found := re.search(r"\b((?:1[5-9]|20)\d0)'?s\b", words):
        start = int(found[1])
        is_century = start % 100 == 0 and start < 2000
        return Period(date(start, 1, 1), date(start + (99 if is_century else 9), 12, 31))
    if found := re.search(YEAR, words):
        return _period(found[0], date(2000, 1, 1), ahead)
    return _relative(words, today, ahead) if today else None


def _yearless(day: str, words: str, today: date, ahead: bool) -> Period | None:
    """“Last”, “next” or a weekday among the `words` says on which side of today the `day` is."""
    before = words.partition(day)[0]
    if shift := re.search(rf"\b(last|past|next) (?:{WEEKDAY} )?$", before):
        ahead = shift[1] == "next"
    sides = [_period(day, today, ahead)]
    if weekday := re.search(rf"\b({WEEKDAY}) (?:the )?$", before):
        sides.append(_period(day, today, not ahead))
        named = _WEEKDAYS.index(weekday[1][:3])
        sides.sort(key=lambda side: not side or side.first.weekday() != named)
    return sides[0]


def _relative(words: str, today: date, ahead: bool) -> Period | None:
    words = re.sub(rf"this {_PART_OF_DAY}|tonight", "today", words)
    words = re.sub(rf"({TENS}) (?=\w+ \w+ ago)", r"\1-", words)  # twenty five years ago
    if beyond := re.search(r"\bday (?:(before yesterday)|after tomorrow)", words):
        day = today + timedelta(-2 if beyond[1] else 2)
        return Period(day, day)
    if found := re.search(rf"weeks? ago (?:last |this )?({WEEKDAY})", words):
        # "A week ago Saturday" counts back from the latest Saturday.
        today = latest.first if (latest := _period(found[1], today, False)) else today
    anchor = _FROM_TODAY.search(words.replace("last night", "yesterday"))
    around = _period(anchor[0], today, ahead) if anchor else None
    has_weeks = around and (around.last - around.first).days > 6
    # "A Friday in May" and "one weekend last year" fix no day.
    if has_weeks or re.search(rf"\b(?:of|in|last|next) {MONTH}", words):
        words = re.sub(rf"\b{_SHIFT}(?:{WEEKDAY}|weekend)", "", words)
    named = re.search(rf"\b{_SHIFT}(?P<name>{WEEKDAY}|{MONTH}|weekend)", words)
    if not named:
        return around
    name, shift = named["name"], named["shift"]
    if around:  # "Tuesday last week", "May last year"
        today, ahead = around.last, False
    elif shift in ("last", "past", "next"):
        ahead = shift == "next"
        step = today.replace(day=1) if re.match(MONTH, name) and not ahead else today
        today = step + timedelta(1 if ahead else -1)
    if name != "weekend":
        return _period(name, today, ahead or shift == "coming")
    back = 1 if (ahead or shift in ("last", "past")) else 0
    end = _period("sunday" if back else "saturday", today, ahead)
    return end and Period(end.first - timedelta(back), end.first + timedelta(1 - back))


def _period(words: str, today: date, ahead: bool) -> Period | None:
    # dateparser's "Monday" is never today, while a reporter's often is.
    nudge = timedelta((-1 if ahead else 1) * bool(re.fullmatch(WEEKDAY, words)))
    base = datetime.combine(today + nudge, time.min if ahead else time.max)
    found = _read(words, RELATIVE_BASE=base, PREFER_DATES_FROM="future" if ahead else "past")
    if not found.date_obj:
        return None
    day: date = found.date_obj.date()
    if found.period == "year":
        return Period(day.replace(month=1, day=1), day.replace(month=12, day=31))
    if found.period == "month":
        first = day.replace(day=1)
        return Period(first, (first + timedelta(31)).replace(day=1) - timedelta(1))
    if found.period == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday, monday + timedelta(6))
    return Period(day, day)


def _read(words: str, **settings: object) -> Any:
    from dateparser.date import DateDataParser  # slow, and most commands need no date

    return DateDataParser(languages=["en"], settings=settings).get_date_data(words)
