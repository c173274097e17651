"""Documents in, files out."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from corefcore.core.document import Document
from corefcore.core.passed import as_documents
from corefcore.formats.common.decoding import encodable, shown
from corefcore.formats.common.holdings import Feature, lost
from corefcore.formats.common.limits import (
    MAX_BYTES,
    MAX_CHARACTERS,
    MAX_FILES,
    MAX_MENTIONS,
    refuse_above,
)
from corefcore.formats.common.naming import Body
from corefcore.formats.common.offsets import counts_tokens, names_ids
from corefcore.formats.common.reading import located
from corefcore.formats.registry import WRITERS
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import safe_file_name, write_all
from corefcore.support.spool import Content, Spool

WRITABLE: Mapping[str, str] = {name: writer.description for name, writer in WRITERS.items()}


def format_for(path: str | os.PathLike[str], stated: str | None = None) -> str:
    """The `stated` format, checked; else the one that the path's extension names; else JSON."""
    if stated is None:
        name = Path(path).name.lower()
        implied = (f for f, w in WRITERS.items() if w.implied and name.endswith(w.suffixes))
        return next(implied, "json")
    if (key := stated.strip().lower()) not in WRITERS:
        raise CorefcoreError(f"{shown(stated)} is no format to write; use {', '.join(WRITERS)}")
    return key


def losses(documents: Iterable[Document], format: str) -> list[str]:
    """What these documents have and this format cannot hold, such as "3 subevent links"."""
    writer = WRITERS[format_for("", format)]
    return lost(documents, writer.holds, writer.quirks, writer.spelling)


def export_warnings(documents: Sequence[Document], format: str) -> list[str]:
    """What to tell a person before these documents are written in this format."""
    format, lines = format_for("", format), []
    if found := losses(documents, format):
        lines.append(f"{format} cannot hold {'; '.join(found)}")
    links = (link for d in documents if d.annotation for link in d.annotation.links)
    writer = WRITERS[format]
    if (
        ".tbf" in writer.suffixes
        and Feature.MEMBERS in writer.holds
        and any(link.kind == "member" for link in links)
    ):
        lines.append("the TAC KBP validator rejects @Member lines; tbf-official has none")
    if writer.warnings:
        lines += resolve_name(f"corefcore.formats.write.{writer.warnings}")(documents)
    return lines


def render(documents: Iterable[Document], format: str) -> dict[str, bytes]:
    """The content of each file, by name."""
    files = _rendered(list(documents), format_for("", format))
    return {name: bytes(content) for name, content in files.items()}


def _rendered(documents: Sequence[Document], format: str, target: str = "") -> dict[str, Content]:
    """`target` names another function than the format's own."""
    _refuse_unwritable(documents, format)
    writer = replace(WRITERS[format], target=target or WRITERS[format].target)
    spool, made = Spool(), writer.function()(documents)
    files = {name: spool.add(_encoded(body)) for name, body in made}
    if writer.is_read_back:
        with located("the output could not be read again"):
            refuse_above(MAX_FILES, len(files), "files")
            largest = max((content.size for content in files.values()), default=0)
            refuse_above(MAX_BYTES, largest, "bytes in one file")
    return files


def to_download(documents: Iterable[Document], format: str) -> tuple[str, bytes]:
    """One file's name and content: a zip, if the format needs several."""
    documents, format = list(documents), format_for("", format)
    files = _rendered(documents, format)
    stem = safe_file_name(documents[0].id) if len(documents) == 1 else "documents"
    if len(files) != 1:
        return f"{stem}-{format}.zip", bytes(_zipped(files))
    ((name, content),) = files.items()
    if format.startswith("csv"):
        return f"{stem}-{name}", bytes(content)
    return stem + WRITERS[format].suffixes[0], bytes(content)


def write(
    documents: Document | Iterable[Document],
    path: str | os.PathLike[str],
    format: str | None = None,
) -> list[str]:
    """Writes to a file, a folder or a `.zip`, and returns what the format could not hold.

    A path with the format's extension is a file, and so is any new path if one file is enough,
    unless it ends with a slash.
    """
    documents, target, format = as_documents(documents), Path(path), format_for(path, format)
    files = placed(documents, path, format)
    for other, content in files.items() if target in files else ():
        if other != target and other.exists() and other.read_bytes() != bytes(content):
            raise CorefcoreError(f"{other}: another file is there already; name a folder instead")
    write_all(files)
    return losses(documents, format)


def names_folder(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).endswith(("/", os.sep)) or Path(path).is_dir()


def placed(
    documents: Sequence[Document], path: str | os.PathLike[str], format: str
) -> dict[Path, Content]:
    """What `write` would put where."""
    target, is_folder = Path(path), names_folder(path)
    suffix = next((s for s in WRITERS[format].suffixes if target.name.lower().endswith(s)), "")
    if suffix and format == "json" and not is_folder:
        (content,) = _rendered(documents, format, "native:render_as_one").values()
        return {target: content}
    files = _rendered(documents, format)
    if not is_folder:
        if target.suffix.lower() == ".zip":
            size = sum(content.size for content in files.values())
            refuse_above(MAX_BYTES, size, f"bytes for {target}")
            return {target: _zipped(files)}
        if len(files) == 1:
            return dict.fromkeys([target], *files.values())
        if suffix:
            return _around(target, suffix, files, format)
        if target.exists():
            raise CorefcoreError(
                f"{target}: is a file, but {len(files)} files need a folder or a .zip"
            )
    return {target / name: content for name, content in files.items()}


def _around(
    target: Path, suffix: str, files: dict[str, Content], format: str
) -> dict[Path, Content]:
    """The annotation at `target`, and beside it the files that belong with it."""
    own_suffix = WRITERS[format].suffixes[0]
    main = [name for name in files if name.endswith(own_suffix)]
    if len(main) != 1:
        raise CorefcoreError(f"{target}: {format} has a file per document; name a folder or a .zip")
    paths = {target: files.pop(main[0])}
    old_stem, new_stem = main[0].removesuffix(own_suffix), target.name[: -len(suffix)]
    for name, content in files.items():
        if own_suffix != ".tbf" and name in (f"{old_stem}.txt", f"{old_stem}.xml"):
            name = new_stem + name.removeprefix(old_stem)
        path = target.with_name(name)
        if path.suffix != ".conf" or not path.exists():  # a project's own settings stay
            paths[path] = content
    return paths


def refuse_unreadable(document: Document, format: str) -> None:
    """Whatever is written has to be within the limits of what is read."""
    if WRITERS[format].is_read_back:
        mentions = document.annotation.mentions if document.annotation else ()
        with located(f"document {document.id} could not be read again"):
            refuse_above(MAX_CHARACTERS, len(document.text), "characters")
            refuse_above(MAX_MENTIONS, len(mentions), "mentions")
            if not document.id.strip():
                raise CorefcoreError("it has no id")


def _refuse_unwritable(documents: Sequence[Document], format: str) -> None:
    writer, seen = WRITERS[format], set()
    for document in documents:
        if document.id in seen:
            raise CorefcoreError(f"two documents have the id {document.id}")
        seen.add(document.id)
        refuse_unreadable(document, format)
        if names_ids(document):
            if format not in ("json", "maven-ere"):
                raise CorefcoreError(
                    f"document {document.id} names its mentions by id, and {format} needs spans; "
                    "it can be scored against its gold"
                )
        elif counts_tokens(document):
            if writer.needs_characters:
                raise CorefcoreError(
                    f"document {document.id} has token offsets, and {format} needs characters; "
                    f"put {document.id}.tab and {document.id}.txt beside the TBF file"
                )
        elif writer.needs_text and document.annotation:
            for mention in document.annotation.mentions:
                if not mention.span.text(document.text).strip():
                    raise CorefcoreError(
                        f"document {document.id} has no text for {mention.id}, and {format} "
                        f"needs it; put {document.id}.txt beside the annotation"
                    )


def _encoded(body: Body) -> Iterator[bytes]:
    for number, part in enumerate([body] if isinstance(body, str | bytes) else body):
        if isinstance(part, str):
            # A text that itself starts with a byte-order mark needs a second, as reading drops one.
            marked = not number and part.startswith("\ufeff")
            yield encodable(part).encode("utf-8-sig" if marked else "utf-8")
        else:
            yield part


def _zipped(files: Mapping[str, Content]) -> Content:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    spool = Spool()
    with spool.rewritable() as output, ZipFile(output, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # with a fixed date, so that equal documents give equal bytes
            entry.external_attr, entry.compress_type = 0o644 << 16, ZIP_DEFLATED
            entry.file_size = content.size
            with archive.open(entry, "w") as member:
                member.writelines(content)
    return spool.whole()
