"""How formats spell labels and ids, and so what each one reads back as."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from corefcore.core.document import UNTYPED, label_key
from corefcore.core.labels import RICH_ERE_SUBTYPES, dotted, realis_name, subtype_name, underscored
from corefcore.support.files import distinct_file_names
from corefcore.support.wording import one_line

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
LINE_BREAK = re.compile("[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
RICH_ERE_TYPES = {label_key(subtype.partition(".")[0]) for subtype in RICH_ERE_SUBTYPES.values()}
UNSTATED_GENRE = "source_type is a guess: the genre was not stated"
_UNTYPED = {"", "event", "events", "trigger", "eventmention", "eventtrigger", label_key(UNTYPED)}
_FILLER_NAMES = {"WEA": "WEAPON", "VEH": "VEHICLE", "": "UNKNOWN"}


def is_untyped_event(label: str) -> bool:
    return label_key(label) in _UNTYPED and bool(label_key(label) or not label.strip())


def span_subtype(label: str) -> str:
    """The subtype that a span with this label has, in a tool whose users choose the labels."""
    return UNTYPED if is_untyped_event(label) else read_subtype(label)


@lru_cache(maxsize=1024)
def read_subtype(label: str) -> str:
    """`Movement_Transport` has its dot back; `Gene_Expression` never had one."""
    is_familiar = label_key(label.partition("_")[0]) in RICH_ERE_TYPES
    return subtype_name(dotted(label) if is_familiar else label)


def single_line(id_: str) -> str:
    return re.sub(r"[^\S ]", " ", id_).strip()


def plain_label(label: str) -> str:
    return one_line(NOT_IN_XML.sub(" ", label))


def tbf_subtype(label: str) -> str:
    written = underscored(label)
    return (written if read_subtype(written) == label else one_line(label)) or "_"


def is_tbf_id(id_: str) -> bool:
    return bool(re.fullmatch(r'[^\s,"]+', id_))


def brat_name(label: str) -> str:
    return underscored(label) or "Unknown"


def brat_role(role: str) -> str:
    """brat takes a final digit for a count, as in `Victim2`."""
    return re.sub(r"(?<=\d)$", "_", brat_name(role))


def read_brat_role(name: str) -> str:
    return re.sub(r"(?<=\d)_$", "", name)


def ere_subtype(label: str) -> tuple[str, str]:
    canonical = RICH_ERE_SUBTYPES.get(label_key(label))
    type_, _, subtype = (canonical or plain_label(label)).partition(".")
    return (label_key(type_), label_key(subtype)) if canonical else (type_, subtype)


def ere_realis(label: str) -> str:
    """Rich ERE requires one."""
    return plain_label(label).lower() or "other"


def ere_role(role: str) -> str:
    role = plain_label(role) or "Unknown"
    return role.lower() if role[1:].islower() else role


def read_ere_role(name: str) -> str:
    return name[0].upper() + name[1:]


def ere_entity_type(label: str) -> str:
    name = plain_label(label).upper()
    return _FILLER_NAMES.get(name, name)


def _is_serial(id_: str) -> bool:
    """Whether nobody would miss this mention id if it were numbered afresh."""
    return bool(re.fullmatch(r"([A-Za-z]{1,2}-?)?\d{1,7}(-\d+)?", id_))


def _any(id_: str) -> bool:
    return True


def _single_lines(ids: Sequence[str]) -> list[str]:
    return [single_line(id_) for id_ in ids]


@dataclass(frozen=True)
class Spelling:
    """What each kind of label or id is when it has been written and read again."""

    document_ids: Callable[[Sequence[str]], list[str]] = list
    keeps_mention_id: Callable[[str], bool] = _is_serial
    subtype: Callable[[str], str] = str
    realis: Callable[[str], str] = str
    role: Callable[[str], str] = str
    entity_type: Callable[[str], str] = str


EXACT = Spelling(keeps_mention_id=_any)
COLUMNS = Spelling(_single_lines, subtype=subtype_name, realis=realis_name)
JSON_LINES = Spelling(subtype=subtype_name)
TBF = Spelling(
    _single_lines,
    is_tbf_id,
    lambda label: read_subtype(tbf_subtype(label)),
    lambda label: realis_name(one_line(label)),
)
TBF_FILES = Spelling(distinct_file_names, is_tbf_id, TBF.subtype, TBF.realis)
BRAT = Spelling(
    distinct_file_names,
    subtype=lambda label: span_subtype(dotted(brat_name(label))),
    realis=lambda label: label and realis_name(brat_name(label)),
    role=lambda role: read_brat_role(brat_role(role)),
    entity_type=brat_name,
)
ERE = Spelling(
    lambda ids: [NOT_IN_XML.sub(" ", id_).strip() for id_ in ids],
    subtype=lambda label: subtype_name(".".join(filter(None, ere_subtype(label)))),
    realis=lambda label: realis_name(ere_realis(label)),
    role=lambda role: read_ere_role(ere_role(role)),
    entity_type=ere_entity_type,
)
INCEPTION = Spelling(
    distinct_file_names,
    subtype=lambda label: span_subtype(plain_label(label)),
    realis=lambda label: realis_name(plain_label(label)),
    role=lambda role: plain_label(role) or "Participant",
    entity_type=plain_label,
)
