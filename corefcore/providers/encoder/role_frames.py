"""The role that each slot of grammar means, for Rich ERE's subtypes and for untyped events."""

from collections.abc import Mapping
from enum import Flag, auto
from functools import cache

from corefcore.core.document import label_key
from corefcore.language import wordnet
from corefcore.language.parse import Word
from corefcore.language.participants import noun_class

PLACE = "Place"
Frame = Mapping[str, list[str]]


class Kind(Flag):
    """What a word can name."""

    PERSON = auto()
    GROUP = auto()
    PLACE = auto()
    WEAPON = auto()
    VEHICLE = auto()
    MONEY = auto()
    THING = auto()
    ABSTRACT = auto()
    DURATION = auto()
    MEASURE = auto()
    EVENT = auto()


ACTOR = Kind.PERSON | Kind.GROUP
_CONCRETE = ACTOR | Kind.PLACE | Kind.WEAPON | Kind.VEHICLE | Kind.THING
_OF_TYPE = {
    "PER": Kind.PERSON, "ORG": Kind.GROUP, "GPE": Kind.GROUP | Kind.PLACE, "LOC": Kind.PLACE,
    "FAC": Kind.PLACE, "WEA": Kind.WEAPON, "VEH": Kind.VEHICLE,
}  # fmt: skip
_OF_CLASS = {
    "noun.person": Kind.PERSON, "noun.group": Kind.GROUP, "noun.location": Kind.PLACE,
    "noun.possession": Kind.MONEY | Kind.THING, "noun.time": Kind.DURATION,
    **dict.fromkeys(["noun.artifact", "noun.animal", "noun.food", "noun.substance"], Kind.THING),
    "noun.object": Kind.PLACE | Kind.THING,
}  # fmt: skip
_OF_ANCESTOR = {
    **dict.fromkeys(["structure.n.01", "facility.n.01", "way.n.06", "room.n.01"], Kind.PLACE),
    **dict.fromkeys(["weapon.n.01", "weaponry.n.01", "edge_tool.n.01"], Kind.WEAPON),
    "vehicle.n.01": Kind.VEHICLE,
    "unit_of_measurement.n.01": Kind.MEASURE,
}
_OF_PRONOUN = {
    "it": Kind.GROUP | Kind.THING | Kind.WEAPON,
    "they": Kind.PERSON | Kind.WEAPON,
    **dict.fromkeys(["this", "that", "what", "which", "something", "anything"], Kind.ABSTRACT),
}
_CURRENCIES = frozenset({"dollar", "euro", "pound", "yen", "yuan", "rupee", "money"})
# A role that is not listed takes a person or a group.
_TAKES = {
    **dict.fromkeys(["Target", "Artifact"], _CONCRETE),
    **dict.fromkeys(["Origin", "Destination"], Kind.PLACE | Kind.GROUP | Kind.VEHICLE),
    "Victim": ACTOR | Kind.THING,
    "Thing": _CONCRETE | Kind.ABSTRACT,
    "Org": Kind.GROUP | Kind.PLACE | Kind.THING | Kind.PERSON,
    "Instrument": Kind.WEAPON | Kind.VEHICLE,
    "Money": Kind.MONEY,
    PLACE: Kind.PLACE | Kind.GROUP | Kind.VEHICLE | Kind.THING,
    "Crime": Kind.ABSTRACT | Kind.EVENT,
    "Sentence": Kind.DURATION | Kind.ABSTRACT,
    "Position": Kind.PERSON | Kind.ABSTRACT,
}

_TRIED = "object, of, owner, against: Defendant; for, of, with, on, over: Crime"
_JUDGED = f"subject, modifier: Adjudicator; {_TRIED}"
_HARMED = "subject: Agent Instrument; object, of, owner, count, to: Victim; with, by: Instrument"
_HELD = "subject, modifier: Agent; object, of, owner, count: Person; for, on, over: Crime"
_TALKS = "subject, object, indirect, owner, modifier, with, between, among, to, from, of: Entity"
_MOVED = "from, out of: Origin; to, into, in, at, for, toward, towards: Destination"
_GIVEN = "subject, owner, from: Giver; to, indirect: Recipient"
_TAKEN = "subject, owner: Recipient; from: Giver"
_GOODS = "object, of: Money Thing; for: Money Beneficiary"
_SUM = "object, of, modifier: Money; object: Recipient"
_COUPLE = "subject, object, owner, of, to, from, between: Person"
_POST = "as, to, for: Position; at, of, from, with: Entity"
# "slot, slot: Role Role; ...", where the first role that takes the word wins. Words after a
# subtype have a frame of their own.
_FRAMES = {
    "Business.Declare-Bankruptcy": "subject, object, owner, of: Org",
    "Business.End-Org": "object, of, owner, sole: Org",
    "Business.Merge-Org": "subject, object, owner, of, with, between, into: Org",
    "Business.Start-Org": "subject: Agent; object, of, owner: Org",
    "Conflict.Attack": "subject, owner, modifier: Attacker Instrument; between, with: Attacker; "
    "object, of, on, against, into: Target; with, object, of: Instrument",
    "Conflict.Attack fire launch throw hurl drop plant": (
        "subject, modifier: Attacker Instrument; object, of, with: Instrument; "
        "at, on, into, against, object: Target"
    ),
    "Conflict.Attack detonate explode blow set go explosion blast": (
        "sole, object, of, modifier: Instrument; subject: Attacker; object: Target"
    ),
    "Conflict.Demonstrate": "subject, modifier, of: Entity",
    "Contact.Broadcast": "subject, owner, modifier, from: Entity; indirect, to: Audience",
    "Contact.Broadcast tell address warn urge inform brief advise": (
        "subject, owner: Entity; object, indirect, to: Audience"
    ),
    "Contact.Contact": _TALKS,
    "Contact.Correspondence": _TALKS,
    "Contact.Meet": _TALKS,
    "Justice.Acquit": _JUDGED,
    "Justice.Appeal": "subject, owner: Defendant; to: Adjudicator",
    "Justice.Arrest-Jail": _HELD,
    "Justice.Charge-Indict": f"subject: Prosecutor; modifier: Crime; {_TRIED}",
    "Justice.Convict": _JUDGED,
    "Justice.Convict plead plea": "subject, owner: Defendant; to: Crime",
    "Justice.Execute": _HELD,
    "Justice.Extradite": f"{_HELD}; from: Origin; to: Destination",
    "Justice.Fine": "subject: Adjudicator; object, indirect, of, on: Money Entity; for: Crime",
    "Justice.Pardon": _JUDGED,
    "Justice.Release-Parole": _HELD,
    "Justice.Sentence": f"subject: Adjudicator; {_TRIED}; to, for, modifier: Sentence",
    "Justice.Sue": "subject, owner: Plaintiff; object, against: Defendant; for, over: Crime",
    "Justice.Trial-Hearing": f"subject, before: Adjudicator; modifier: Crime; {_TRIED}",
    "Justice.Trial-Hearing testify testimony": "against: Defendant; before: Adjudicator",
    "Life.Be-Born": "object, of, owner, to: Person",
    "Life.Die": _HARMED,
    "Life.Die die perish succumb pass lose suicide": "subject, owner: Victim",
    "Life.Die drown starve suffocate": f"sole: Victim; {_HARMED}",
    "Life.Divorce": _COUPLE,
    "Life.Injure": _HARMED,
    "Life.Marry": _COUPLE,
    "Manufacture.Artifact": "subject: Agent; object, of, modifier: Artifact",
    "Movement.Transport-Artifact": f"sole, object, of: Artifact; subject: Agent; {_MOVED}",
    "Movement.Transport-Person": (
        f"sole, object, of, owner: Person Instrument; subject: Agent; {_MOVED}; "
        "by, aboard: Instrument"
    ),
    "Movement.Transport-Person visit enter reach tour cross approach board": (
        f"subject, owner: Person Instrument; object: Destination; {_MOVED}"
    ),
    "Movement.Transport-Person leave flee escape depart": (
        f"subject, owner: Person Instrument; object: Origin; {_MOVED}"
    ),
    "Personnel.Elect": "subject: Agent; object, of, owner: Person; as, to: Position",
    "Personnel.Elect win": "subject, owner: Person",
    "Personnel.End-Position": f"subject: Entity; object, of, owner: Person; {_POST}",
    "Personnel.End-Position resign retire quit step leave stand resignation retirement": (
        f"subject, owner, of: Person; object: Entity Position; {_POST}"
    ),
    "Personnel.End-Position lose": "subject: Person; at, with: Entity",
    "Personnel.Nominate": "subject: Agent; object, of, owner: Person; as, to, for: Position",
    "Personnel.Start-Position": f"subject: Entity; object, of, owner: Person; {_POST}",
    "Personnel.Start-Position join take become start begin assume succeed replace step": (
        f"subject: Person; object: Entity Position; {_POST}"
    ),
    "Transaction.Transaction": f"{_GIVEN}; with: Recipient",
    "Transaction.Transfer-Money": f"{_GIVEN}; {_SUM}",
    "Transaction.Transfer-Money receive borrow raise earn get collect win steal": (
        f"{_TAKEN}; {_SUM}"
    ),
    "Transaction.Transfer-Ownership": f"{_TAKEN}; {_GOODS}",
    "Transaction.Transfer-Ownership sell sale give donate donation hand supply provide transfer "
    "return offer": f"{_GIVEN}; {_GOODS}",
}
_UNTYPED = {"subject": "Agent", "owner": "Agent", "object": "Patient", "of": "Patient"}


def kind_of(word: Word, entity_type: str) -> Kind:
    if (word.upos == "SYM" and word.text != "%") or word.lemma in _CURRENCIES:
        return Kind.MONEY
    if word.lemma in ("percent", "cent", "%", "point"):
        return Kind.MEASURE
    if word.upos in ("PRON", "DET"):
        return _OF_PRONOUN.get(word.lemma, Kind.PERSON)
    if entity_type in _OF_TYPE:
        return _OF_TYPE[entity_type]
    if word.upos in ("NUM", "ADJ"):
        return Kind.PERSON if word.relation != "amod" else Kind.ABSTRACT
    if word.upos == "PROPN" and noun_class(word) in ("", "noun.location"):
        return Kind.GROUP | Kind.PLACE
    ancestors = (_OF_ANCESTOR.get(name) for name in wordnet.lineage(word.lemma, "n"))
    kind = next(filter(None, ancestors), _OF_CLASS.get(noun_class(word), Kind.ABSTRACT))
    is_doer = word.lemma.endswith(("er", "or")) and "noun.person" in wordnet.classes(
        word.lemma, "n"
    )
    return Kind.PERSON if is_doer and kind == Kind.ABSTRACT else kind


def role_for(subtype: str, lemma: str, slot: str, kind: Kind, is_sole: bool) -> str:
    """Empty where the slot means none. A subject `is_sole` where there is no object."""
    frames, key = _frames(), label_key(subtype)
    frame = frames.get((key, lemma), frames.get((key, "")))
    if frame is None:
        is_none = kind & (Kind.DURATION | Kind.MEASURE) or (slot == "owner" and not kind & ACTOR)
        return "" if is_none else _UNTYPED.get(slot, "")
    roles = [*(frame.get("sole", ()) if is_sole else ()), *frame.get(slot, ())]
    fitting = (role for role in roles if kind & _TAKES.get(role, ACTOR))
    # "The factory" and "the regulator" act, whatever a dictionary takes them for.
    acts = slot in ("subject", "object") and kind & (Kind.PLACE | Kind.THING | Kind.VEHICLE)
    deals = key.startswith(("contact", "transaction"))  # and so do "the start-up" and "the news"
    acts = acts or (slot == "subject" and deals and kind & Kind.ABSTRACT)
    actors = (role for role in roles if acts and role not in _TAKES)
    return next(fitting, "") or next(actors, "")


def has_frame(subtype: str) -> bool:
    return (label_key(subtype), "") in _frames()


@cache
def _frames() -> dict[tuple[str, str], Frame]:
    frames: dict[tuple[str, str], Frame] = {}
    for name, text in _FRAMES.items():
        subtype, *lemmas = name.split()
        frame: dict[str, list[str]] = {}
        for slots, roles in (part.split(": ") for part in text.split("; ")):
            for slot in slots.split(", "):
                frame.setdefault(slot, []).extend(roles.split())
        frames |= {(label_key(subtype), lemma): frame for lemma in lemmas or [""]}
    return frames
