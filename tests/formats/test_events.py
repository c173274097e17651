import csv
import io
from dataclasses import replace

import pytest

import corefcore
from corefcore import Annotation, Argument, Document, Entity, Link, Mention, Span
from corefcore.formats import export_warnings, render
from corefcore.formats.common.sentences import sentence_around

TEXT = (
    "Raid on Goma\n\nRebels raided St. Jean at 3 a.m. Saturday, Gen. Lee said. "
    "They killed 12 soldiers in the attack last week."
)


def at(words, text=TEXT):
    return Span.of(text.index(words), text.index(words) + len(words))


def mention(id_, words, subtype="Other.Event", **roles):
    arguments = tuple(Argument(role, at(filler)) for role, filler in roles.items())
    return Mention(id_, at(words), words, subtype, "Actual", arguments)


RAID = Document(
    "a1",
    TEXT,
    Annotation(
        (
            mention("E1", "raided", "Conflict.Attack", Attacker="Rebels", Time="3 a.m. Saturday"),
            mention("E2", "said", Agent="Gen. Lee"),
            mention("E3", "killed", "Life.Die", Agent="They", Victim="12 soldiers"),
            mention("E4", "attack", "Conflict.Attack", Attacker="They", Time="last week"),
        ),
        (("E1", "E4"),),
        (Link("subevent", "E4", "E3", 0.8),),
        (Entity(at("Rebels"), "PER", "C1"), Entity(at("They"), "PER", "C1")),
    ),
    headline=(0, 12),
    metadata={"date": "10 March 2021", "subtype": "=wire"},
)


def rows(documents, format="csv-events"):
    content = render(documents, format)["events.csv"].decode("utf-8-sig")
    return [{k: v for k, v in row.items() if v} for row in csv.DictReader(io.StringIO(content))]


def test_a_row_for_each_hopper():
    shared = {"document": "a1", "title": "Raid on Goma", "date": "10 March 2021"}
    shared |= {"document_subtype": "'=wire", "realis": "Actual"}
    assert rows([RAID]) == [
        shared
        | {"hopper": "1", "subtype": "Conflict.Attack", "triggers": "raided; attack"}
        | {"mentions": "2", "Attacker": "Rebels", "Time": "3 a.m. Saturday; last week"}
        | {"date_from": "2021-03-06", "date_to": "2021-03-06"}
        | {"sentence": "Rebels raided St. Jean at 3 a.m. Saturday, Gen. Lee said."},
        shared
        | {"hopper": "3", "subtype": "Life.Die", "triggers": "killed", "mentions": "1"}
        | {"Agent": "Rebels", "Victim": "12 soldiers", "parent": "1", "parent_trigger": "raided"}
        | {"link": "subevent", "confidence": "0.8"}
        | {"sentence": "They killed 12 soldiers in the attack last week."},
    ]


@pytest.mark.parametrize("headline", [(0, 12), None])
@pytest.mark.parametrize(
    ("roles", "opening"),
    [
        ((0, 0, 0), "Rebels raided"),
        ((1, 1, 1), "Rebels raided"),
        ((2, 0, 1), "They killed"),
        ((1, 1, 2), "They killed"),
        ((1, 0, 0), "Raid on Goma"),
    ],
)
def test_the_sentence_is_the_fullest_under_the_headline(headline, roles, opening):
    fillers = [("Place", "Goma"), ("Attacker", "Rebels")]
    mentions = tuple(
        mention(words, words, **dict(fillers[:count]))
        for words, count in zip(("Raid", "raided", "attack"), roles, strict=True)
    )
    annotation = Annotation(mentions, (("Raid", "raided", "attack"),))
    story = Document("a", TEXT, annotation, headline=headline)
    for across in (False, True):
        (sentence,) = corefcore.events(story, across_documents=across).sentence
        assert sentence.startswith(opening)


def test_attributions_come_when_asked_for():
    assert [row["triggers"] for row in rows([RAID], "csv-events-all")][1] == "said"
    assert len(corefcore.events(RAID, attributions=True)) == 3


def test_the_frame_is_the_table_with_types():
    frame = corefcore.events([RAID])
    assert list(frame.columns[:4]) == ["document", "title", "date", "document_subtype"]
    assert frame.date_from.dt.day_name()[0] == "Saturday"
    assert (frame.parent[1], frame.document_subtype[0]) == (1, "=wire")
    assert corefcore.events([replace(RAID, annotation=Annotation())]).empty
    with pytest.raises(corefcore.CorefcoreError, match="resolve them first"):
        corefcore.events([Document("a", "Text.")])


def test_a_date_that_could_be_two_days_is_named_and_not_guessed():
    unclear = replace(RAID, metadata={"date": "10/03/2021"})
    assert "date_from" not in rows([unclear])[0]
    assert "“10/03/2021” in a1" in export_warnings([unclear], "csv-events")[-1]
    both = [unclear, replace(RAID, id="a2", metadata={"date": "13/03/2021"})]
    assert rows(both)[0]["date_from"] == "2021-03-06"
    assert not any("certain day" in line for line in export_warnings(both, "csv-events"))


@pytest.mark.parametrize(
    "text",
    [
        "Port news\nThe U.S. ship, which had left the port of Aden in fog with Mr. Ali, sank "
        "& burned.",
        "It rained. The U.S. ship, which had left the port of\r\nAden in fog with Mr. Ali, sank\r\n"
        "& burned. All swam.",
        "<DOC><P>😀 Rain</P><P>The U.S. ship, which had left <b>the port</b> of Aden in fog with "
        "Mr. Ali, sank &amp; burned.</P></DOC>".replace("of Aden", "of\nAden"),
    ],
)
def test_the_sentence_is_whole(text):
    assert sentence_around(Document("a", text), at("sank", text)) == (
        "The U.S. ship, which had left the port of Aden in fog with Mr. Ali, sank & burned."
    )
