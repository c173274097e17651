from datetime import date

import pytest

from corefcore.core.dates import Period, period_of
from corefcore.core.document import Argument, Document, Mention, Span
from corefcore.core.timing import Calendar, calendars

WEDNESDAY = date(2021, 3, 10)


@pytest.mark.parametrize(
    ("phrase", "days"),
    [
        ("Saturday", "2021-03-06"),
        ("Wednesday", "2021-03-10"),
        ("last Wednesday", "2021-03-03"),
        ("next Tuesday", "2021-03-16"),
        ("early on Sunday morning", "2021-03-07"),
        ("about 9:30 p.m. Tuesday", "2021-03-09"),
        ("Tuesday last week", "2021-03-02"),
        ("yesterday afternoon", "2021-03-09"),
        ("last night", "2021-03-09"),
        ("this morning", "2021-03-10"),
        ("two days ago", "2021-03-08"),
        ("last week", "2021-03-01 to 2021-03-07"),
        ("the weekend", "2021-03-06 to 2021-03-07"),
        ("last weekend", "2021-03-06 to 2021-03-07"),
        ("earlier this month", "2021-03-01 to 2021-03-31"),
        ("last year", "2020-01-01 to 2020-12-31"),
        ("March", "2021-03-01 to 2021-03-31"),
        ("last March", "2020-03-01 to 2020-03-31"),
        ("mid-February", "2021-02-01 to 2021-02-28"),
        ("February last year", "2020-02-01 to 2020-02-29"),
        ("the first Monday in February", "2021-02-01 to 2021-02-28"),
        ("a Sunday afternoon last June", "2020-06-01 to 2020-06-30"),
        ("one weekend last year", "2020-01-01 to 2020-12-31"),
        ("Saturday's march", "2021-03-06"),
        ("March 10", "2021-03-10"),
        ("Sept. 11", "2020-09-11"),
        ("Tuesday, March 2", "2021-03-02"),
        ("the 3rd of March", "2021-03-03"),
        ("3 March last year", "2020-03-03"),
        ("Jan . 5 , 2009", "2009-01-05"),
        ("4-Mar-19", "2019-03-04"),
        ("2019-03-04", "2019-03-04"),
        ("13/04/2019", "2019-04-13"),
        ("March 3-5", "2021-03-03 to 2021-03-05"),
        ("3–5 May 2019", "2019-05-03 to 2019-05-05"),
        ("between 2014 and 2016", "2014-01-01 to 2016-12-31"),
        ("from May to July 2019", "2019-05-01 to 2019-07-31"),
        ("the early 1990s", "1990-01-01 to 1999-12-31"),
        ("2019-03-01 to 2019-03-05", "2019-03-01 to 2019-03-05"),
        ("27 February-2 March 2019", "2019-02-27 to 2019-03-02"),
        ("Feb. 27 - Mar. 2, 2019", "2019-02-27 to 2019-03-02"),
        ("Monday-Friday", "2021-03-01 to 2021-03-05"),
        ("December 30, 2019 to January 2", "2019-12-30 to 2020-01-02"),
        ("May 2019 to July", "2019-05-01 to 2019-07-31"),
        ("3 and 4 March last year", "2020-03-03 to 2020-03-04"),
        ("Friday, March 12", "2021-03-12"),
        ("Thursday, March 12", "2020-03-12"),
        ("next January 5", "2022-01-05"),
        ("twenty five years ago", "1996-01-01 to 1996-12-31"),
        ("the 1800s", "1800-01-01 to 1899-12-31"),
        *((phrase, "None") for phrase in ("two days after March 3", "a week from Monday")),
        *((phrase, "None") for phrase in ("the eve of March 3", "the last year", "March '19")),
        ("2019-20", "2019-01-01 to 2020-12-31"),
        ("2008-09", "2008-01-01 to 2009-12-31"),
        ("1999/00", "1999-01-01 to 2000-12-31"),
        ("a week ago Saturday", "2021-02-27"),
        ("two weeks ago Monday", "2021-02-22"),
        ("the day before yesterday", "2021-03-08"),
        ("the day after tomorrow", "2021-03-12"),
        ("at 2030 hours on Monday", "2021-03-08"),
        ("Monday (1900 GMT)", "2021-03-08"),
        *((phrase, "None") for phrase in ("around 1500 GMT", "2000 years ago", "half a year ago")),
        ("more than 20 years ago", "None"),
        ("since Monday", "2021-03-08 to 2021-03-10"),
        *((phrase, "None") for phrase in ("9 p.m.", "until Monday", "three years earlier", "")),
        *((phrase, "None") for phrase in ("the next day", "03/04/2019", "99999 years ago", "12")),
    ],
)
def test_a_phrase_names_its_days(phrase, days):
    assert str(period_of(phrase, WEDNESDAY)) == days


def test_only_a_full_date_needs_no_today():
    assert str(period_of("March 3, 2021")) == "2021-03-03"
    assert [period_of(phrase) for phrase in ("Saturday", "March 3", "last year")] == [None] * 3


@pytest.mark.parametrize(
    "stated",
    [
        "2021-03-14", "2021-03-14T23:30:00-05:00", "2021/03/14", "14/03/2021", "3/14/21 9:05",
        "14.03.2021", "14-Mar-21", "March 14, 2021", "Sun, 14 Mar 2021 10:00:00 GMT", "20210314",
        "44269", "1615723200", "1615723200.0", " Sunday 14th March 2021",
        "Sun Mar 14 23:10:00 +0000 2021", "Published March 14, 2021",
    ],
)  # fmt: skip
def test_a_date_column_in_any_spelling(stated):
    assert Calendar(Document("a", "", metadata={"date": stated})).written == date(2021, 3, 14)


@pytest.mark.parametrize(
    ("id_", "text", "is_dated"),
    [
        ("AFP_ENG_20210314.0615", "", True),
        ("ENG_NW_001278_20210314_F00011JDX", "", True),
        ("2021-03-14-goma", "", True),
        ("20210314", "", False),
        ("a", "GOMA, Congo, March 14, 2021 (Reuters) - Rebels fled.", True),
        ("a", "Rebels flee\r\nSunday, March 14, 2021\r\nRebels fled.", True),
        ("a", "Rebels flee\nPublished: 14 March 2021 at 9:15 am GMT\n", True),
        ("a", "<DOC><DATE_TIME>2021-03-14T09:00:00</DATE_TIME></DOC>", True),
        ("a", "Rebels killed 12 soldiers on March 14, 2021.", False),
        ("a", "Posted on\nMarch 14, 2021.\nRebels fled.", True),
        ("a", "Rebels first attacked the town on\nMarch 14, 2021.\nThey fled.", False),
        ("a", "By March 14, 2021,\nthe rebels had left.", False),
        ("a", "Date of birth: March 14, 2021\n", False),
        ("a", "NATO, on March 14, 2021, sent troops.", False),
    ],
)
def test_a_dateline_or_an_id_dates_a_document(id_, text, is_dated):
    assert Calendar(Document(id_, text)).written == (date(2021, 3, 14) if is_dated else None)


def test_the_collection_says_whether_the_day_comes_first():
    def first_of(*stated):
        return next(calendars([Document("a", "", metadata={"date": s}) for s in stated])).written

    assert first_of("03/04/2021", "13/04/2021") == date(2021, 4, 3)
    assert first_of("03/04/2021", "04/13/2021") == date(2021, 3, 4)
    assert first_of("03/04/2021", "05/04/2021") is None
    assert first_of("03.04.2021") == date(2021, 4, 3)
    assert first_of("Sat 03/04/2021", "Tue 13/04/2021") == date(2021, 4, 3)
    assert first_of("14-Mar-65") == date(1965, 3, 14)
    assert first_of("March 2021") is None


@pytest.mark.parametrize(
    ("text", "realis", "day"),
    [
        ("They met on Friday.", "Actual", "2021-03-05"),
        ("They will meet on Friday.", "Other", "2021-03-12"),
        ("They called a meeting for Friday.", "Other", "2021-03-12"),
        ("They did not meet on Friday.", "Other", "2021-03-05"),
        ('<post datetime="2010-06-07T10:00:00">They met on Friday.</post>', "Actual", "2010-06-04"),
    ],
)
def test_an_event_lies_behind_or_ahead_of_its_document_or_post(text, realis, day):
    trigger, time = text.index(" me") + 1, text.index("Friday")
    arguments = (Argument("Time", Span.of(time, time + 6)),)
    mention = Mention("E1", Span.of(trigger, trigger + 3), realis=realis, arguments=arguments)
    assert (
        str(Calendar(Document("a", text, metadata={"date": "2021-03-10"})).period([mention])) == day
    )


@pytest.mark.parametrize(
    ("marked", "realis", "days"),
    [
        ("The talks start on [March 20].", "Other", "2021-03-20"),
        ("The talks began on [March 20].", "Actual", "2020-03-20"),
        ("The talks were scheduled for [March 3].", "Other", "2021-03-03"),
        ("The talks will start on [March 3].", "Other", "2022-03-03"),
        ("The talks ran [Feb. 27] - Mar. 2, 2019.", "Actual", "2019-02-27 to 2019-03-02"),
        ("The talks ended twenty [five years ago].", "Actual", "1996-01-01 to 1996-12-31"),
        ("The talks split the party [five years ago].", "Actual", "2016-01-01 to 2016-12-31"),
        ("The talks start a week from [Monday].", "Other", "None"),
    ],
)
def test_the_words_around_a_time_count(marked, realis, days):
    time = Argument("Time", Span.of(marked.index("["), marked.index("]") - 1))
    mention = Mention("E1", Span.of(4, 9), realis=realis, arguments=(time,))
    text = marked.replace("[", "").replace("]", "")
    calendar = Calendar(Document("a", text, metadata={"date": "2021-03-10"}))
    assert str(calendar.period([mention])) == days


@pytest.mark.parametrize(
    ("first", "last", "brief"),
    [
        ("2020-01-01", "2020-12-31", "2020"),
        ("2020-02-01", "2020-02-29", "2020-02"),
        ("2020-02-01", "2020-02-28", "2020-02-01 to 2020-02-28"),
        ("2020-01-01", "2021-12-31", "2020-01-01 to 2021-12-31"),
        ("2020-02-01", "2020-02-01", "2020-02-01"),
    ],
)
def test_a_whole_month_or_year_is_written_briefly(first, last, brief):
    assert Period(date.fromisoformat(first), date.fromisoformat(last)).brief == brief
