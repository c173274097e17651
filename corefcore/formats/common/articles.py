"""A text with its title and other fields, as a row, a JSON record or a web page gives them."""

import re
from collections.abc import Iterable, Mapping

from corefcore.core.document import DATE, Document, label_key
from corefcore.support.wording import one_line

TEXT_FIELDS = (
    "text", "body", "content", "article", "story", "fulltext", "articletext", "maintext",
    "bodytext", "articlebody", "paragraph", "sentence",
)  # fmt: skip
ID_FIELDS = ("id", "docid", "documentid", "articleid", "storyid", "filename", "name")
TITLE_FIELDS = ("headline", "title")
DATE_FIELDS = (
    DATE, "published", "publishedat", "publicationdate", "publisheddate", "publishdate", "pubdate",
    "datepublished", "datepublish", "dateofpublication", "articledate", "datetime", "dct",
    "publishedon", "publishtime", "publishedtime", "publicationtime", "webpublicationdate",
    "dateutc", "dategmt", "postdate", "dateposted", "postedat", "postedon", "posted",
    "createdat", "createdutc", "createddate", "datecreated", "creationdate", "timestamp", "created",
)  # fmt: skip


def fields_among(names: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """The names that are wanted, whatever their case or punctuation, the most wanted first."""
    by_key = {label_key(name): name for name in names if len(name) < 40}
    return [by_key[key] for key in wanted if key in by_key]


def metadata_of(fields: Mapping[str, str]) -> dict[str, str]:
    """The fields that hold something, with the document's date, as typed, under `date`."""
    metadata = {name: value.strip() for name, value in fields.items() if value.strip()}
    for name in fields_among(metadata, DATE_FIELDS)[:1]:
        metadata[DATE] = metadata.pop(name) if label_key(name) == DATE else metadata[name]
    if DATE not in metadata and (date := _joined_date(metadata)):
        metadata[DATE] = date
    return metadata


def _joined_date(fields: Mapping[str, str]) -> str:
    """From a year, a month and a day that have a field each. A data frame writes 3 as 3.0."""
    names = fields_among(fields, ("year", "month", "day"))
    parts = " ".join(fields[name].removesuffix(".0") for name in names)
    if not (found := re.fullmatch(r"(\d{4}) (\d\d?|[A-Za-z]{3,9}\.?) (\d\d?)", parts)):
        return ""
    year, month, day = found.groups()
    return f"{year}-{month:0>2}-{day:0>2}" if month.isdecimal() else f"{day} {month} {year}"


def article(id_: str, text: str, title: str, fields: Mapping[str, str]) -> Document:
    """The title is the headline, and goes above the text unless it is there."""
    title = one_line(title)
    if title and text.partition("\n")[0].rstrip() != title:
        text = f"{title}\n\n{text}"
    headline = (0, len(title)) if title else None
    return Document(id_, text, headline=headline, metadata=metadata_of(fields))
