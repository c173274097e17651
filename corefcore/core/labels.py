"""One spelling for the labels that each format spells its own way."""

import re
from functools import lru_cache

from corefcore.core.document import REALIS_VALUES, UNTYPED, label_key

_RICH_ERE = {
    "Business": "Declare-Bankruptcy End-Org Merge-Org Start-Org",
    "Conflict": "Attack Demonstrate",
    "Contact": "Broadcast Contact Correspondence Meet",
    "Justice": "Acquit Appeal Arrest-Jail Charge-Indict Convict Execute Extradite Fine Pardon "
    "Release-Parole Sentence Sue Trial-Hearing",
    "Life": "Be-Born Die Divorce Injure Marry",
    "Manufacture": "Artifact",
    "Movement": "Transport-Artifact Transport-Person",
    "Personnel": "Elect End-Position Nominate Start-Position",
    "Transaction": "Transaction Transfer-Money Transfer-Ownership",
}
RICH_ERE_SUBTYPES = {
    label_key(type_ + subtype): f"{type_}.{subtype}"
    for type_, subtypes in _RICH_ERE.items()
    for subtype in subtypes.split()
}
_SUBTYPES = RICH_ERE_SUBTYPES | {label_key(UNTYPED): UNTYPED, "": UNTYPED}
_REALIS = {label_key(value): value for value in (*REALIS_VALUES, "")}


@lru_cache(maxsize=1024)
def subtype_name(label: str) -> str:
    """`justice_arrestjail` is `Justice.Arrest-Jail`; another ontology's label stays as it is."""
    return _SUBTYPES.get(label_key(label), label.strip())


@lru_cache(maxsize=1024)
def realis_name(label: str) -> str:
    return _REALIS.get(label_key(label), label.strip())


def underscored(label: str) -> str:
    """A label as TBF and brat write it: `Justice_Arrest-Jail`."""
    return re.sub(r"[^\w-]", "_", label)


@lru_cache(maxsize=1024)
def dotted(label: str) -> str:
    """Undoes `underscored`, leaving `NOT_ANNOTATED` and `Gene_expression` alone."""
    return re.sub(r"(?<=[a-z])_(?=[A-Z])", ".", label)
