"""Who, where and when, by the default model."""

from dataclasses import replace

import pytest

from corefcore import Document, Resolver
from corefcore.core.pooling import Cast
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.pipeline.sieves.pairs import Pair
from corefcore.views.run import mention_views
from tests.inline import marked, prepared, resolver

ATTACK, DIE, ARREST = "|Conflict.Attack}", "|Life.Die}", "|Justice.Arrest-Jail}"


def said(mention):
    return "; ".join(f"{argument.role}: {argument.text}" for argument in mention.arguments)


@pytest.mark.parametrize(
    ("text", "trigger", "arguments"),
    [
        (
            "Police allege that a man opened fire at the office.",
            "opened fire",
            "Attacker: a man; Place: the office",
        ),
        (
            "Rebels killed 12 soldiers in Goma on March 3, 2021.",
            "killed",
            "Agent: Rebels; Victim: 12 soldiers; Place: Goma; Time: March 3, 2021",
        ),
        (
            "The navy arrested six pirates in the Gulf of Aden.",
            "arrested",
            "Agent: The navy; Person: six pirates; Place: the Gulf of Aden",
        ),
    ],
)
def test_from_raw_text(text, trigger, arguments):
    mentions = resolver().resolve(text).annotation.mentions
    assert {said(m) for m in mentions if m.text == trigger} == {arguments}


SYNTAX = {
    f"Three farmers were {{killed{DIE} by gunmen.": "Victim: Three farmers; Agent: gunmen",
    f"Soldiers tried to {{arrest{ARREST} the mayor.": "Agent: Soldiers; Person: the mayor",
    f"The general ordered his troops to {{attack{ATTACK}.": "Attacker: his troops",
    f"They seek a woman who {{stabbed{ATTACK} a driver.": "Attacker: a woman; Target: a driver",
    f"Israel's {{attack{ATTACK} on the camp failed.": "Attacker: Israel; Target: the camp",
    f"The police {{raid{ATTACK} lasted an hour.": "Attacker: police",
    f"The Boston {{bombing{ATTACK} changed us.": "Place: Boston",
    f"Militants carried out a {{raid{ATTACK} on 5 May.": "Attacker: Militants; Time: 5 May",
    f"He is accused of {{attacking{ATTACK} a nurse.": "Attacker: He; Target: a nurse",
    f"The UN condemned the {{attack{ATTACK}.": "",
    f"Police said on Tuesday that a man had been {{killed{DIE}.": "Victim: a man",
    f"Officers {{shot{ATTACK} and killed the driver.": "Attacker: Officers; Target: the driver",
    f"Mayor {{arrested{ARREST} in Leeds": "Person: Mayor; Place: Leeds",
    f"Two men {{died{DIE} at a market in Goma.": "Victim: Two men; Place: a market in Goma",
    f"Two men {{died{DIE} on 2020-11-04.": "Victim: Two men; Time: 2020-11-04",
    f"Police {{arrested{ARREST} Theresa May.": "Agent: Police; Person: Theresa May",
    "Police {held|Justice.ArrestJailDetain.Unspecified} a man.": "Agent: Police; Person: a man",
    "A storm {destroyed} forty homes in Tonga last week.": (
        "Agent: A storm; Patient: forty homes; Place: Tonga; Time: last week"
    ),
    "An {earthquake} struck Italy on Wednesday.": "Place: Italy; Time: Wednesday",
    f"Two men {{threw{ATTACK} bottles.": "Attacker: Two men; Instrument: bottles",
    f"He left after Wednesday's {{raid{ATTACK}.": "Time: Wednesday",
    f'We {{held{ARREST} "a number" of people.': 'Agent: We; Person: "a number" of people',
    "Nurses {marched|Conflict.Demonstrate} through Leeds.": "Entity: Nurses; Place: Leeds",
    "He was {jailed|Justice.Sentence} for selling drugs.": "Defendant: He; Crime: selling drugs",
    "A jury {convicted|Justice.Convict} Maria Lopez of fraud.": (
        "Adjudicator: A jury; Defendant: Maria Lopez; Crime: fraud"
    ),
}


@pytest.mark.parametrize("source", SYNTAX)
def test_syntax_rules_the_obvious(source):
    assert said(prepared(source).annotation.mentions[0]) == SYNTAX[source]


def test_an_argument_is_a_whole_phrase_with_its_head_marked():
    ready = prepared(f"Gunmen {{killed{DIE} dozens of worshippers and at least two guards.")
    _, *victims = ready.annotation.mentions[0].arguments
    assert [(a.text, a.head.text(ready.parse.text)) for a in victims] == [
        ("dozens of worshippers", "worshippers"),
        ("at least two guards", "guards"),
    ]


def test_a_pronoun_is_shown_with_the_name_of_its_chain():
    ready = prepared(f"A man fled. He was {{arrested{ARREST} on Saturday.")
    assert said(ready.annotation.mentions[0]) == "Person: He; Time: Saturday"
    (view,) = mention_views(ready.parse, ready.annotation).values()
    assert view.arguments[0].text == "He (A man)"
    pooled = Cast(ready.annotation, ready.parse.text).pooled(ready.annotation.mentions)
    assert pooled["Person"][0].name == "A man"


@pytest.mark.parametrize(
    ("first", "second", "evidence"),
    [
        ("on Saturday", "on March 6", "no counts, dates or places disagree"),
        ("on Saturday", "last week", "no counts, dates or places disagree"),
        ("on March 3", "on March 6", "the dates differ: 2021-03-03 against 2021-03-06"),
        ("yesterday", "last year", "the dates differ: 2021-03-09 against 2020-01-01 to 2020-12-31"),
    ],
)
def test_the_clash_condition_compares_days(first, second, evidence):
    document = marked(f"The ship {{sank}} {first}. The ferry {{sank}} {second}.")
    pairs = (
        resolver().prepare(replace(document, metadata={"date": "10 Mar 2021"}), "mentions").pairs
    )
    assert CONDITIONS["no_clash"].test(Pair(*pairs.events, pairs, [[0], [1]]))[1] == evidence


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ("In March", "in June", False),
        ("On March 3", "on 6 March", False),
        ("On March 3rd", "on 3 Mar.", True),
        ("In March", "on Monday", True),
        ("On Monday", "on Tuesday", False),
    ],
)
def test_without_a_date_like_is_compared_with_like(first, second, agree):
    source = f"{first} an {{explosion}} damaged a depot, and {second} a parcel {{exploded}}."
    pairs = prepared(source).pairs
    assert CONDITIONS["no_clash"].test(Pair(*pairs.events, pairs, [[0], [1]]))[0] == agree


def test_the_classic_model_keeps_its_own_arguments():
    text = "Rebels killed 12 soldiers in Goma."
    annotation = Resolver("classic", cache=True).resolve(Document("a", text)).annotation
    arguments = [argument for mention in annotation.mentions for argument in mention.arguments]
    assert "soldiers" in [a.text for a in arguments]
    assert not any(argument.head for argument in arguments)
