import io
import zipfile

from corefcore.formats import Choices, load_files


def upload(files, **choices):
    encoded = {n: c.encode() if isinstance(c, str) else c for n, c in files.items()}
    return load_files(encoded, choices=Choices(**choices))


def only(report):
    assert report.failures == []
    (document,) = report.documents
    return document


def refusal(files):
    report = upload(files)
    assert report.documents == []
    (failure,) = report.failures
    return failure


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def triggers(document):
    """The hoppers, as the words that their spans cover."""
    annotation = document.annotation
    return [[annotation.by_id[i].span.text(document.text) for i in h] for h in annotation.hoppers]


def links(document):
    by_id = document.annotation.by_id
    return [(k.kind, by_id[k.parent].text, by_id[k.child].text) for k in document.annotation.links]


def tbf(*lines, id_="d"):
    """A TBF document. Mentions start at their id, and a bar stands for a tab."""
    rows = [line if line[0] in "@#" else f"run|{id_}|{line}" for line in lines]
    return "\n".join([f"#BeginOfDocument {id_}", *rows, "#EndOfDocument", ""]).replace("|", "\t")
