import csv
import io
import re
from pathlib import Path

import pytest

from corefcore.cli import main

GUIDE = (Path(__file__).parents[2] / "docs" / "guide-events.md").read_text(encoding="utf-8")
ARTICLES = list(csv.reader(re.search(r"```csv\n(.*?)```", GUIDE, re.S)[1].splitlines()))


def promised():
    lines = re.search(r"^\| document \|.*?\n\n", GUIDE, re.S | re.M)[0].strip().splitlines()
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize(
    ("separator", "encoding", "spelling"),
    [
        (",", "utf-8-sig", "{y}-{m}-{d}"),
        (";", "cp1252", "{d}.{m}.{y}"),
        ("\t", "utf-16", "{d}-Mar-21"),
    ],
)
def test_the_guides_spreadsheet_gives_the_guides_table(tmp_path, separator, encoding, spelling):
    header, *rows = ARTICLES
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator)
    writer.writerow(name.title() for name in header)
    for id_, date, *rest in rows:
        writer.writerow(
            [id_, spelling.format(**dict(zip("ymd", date.split("-"), strict=True))), *rest]
        )
    source, target = tmp_path / "articles.csv", tmp_path / "events.csv"
    source.write_bytes(saved.getvalue().encode(encoding))
    assert main(["resolve", str(source), "--to", "csv-events", "-o", str(target)]) == 0
    table = csv.DictReader(target.read_text(encoding="utf-8-sig").splitlines())
    assert [{name: row[name] for name in promised()[0]} for row in table] == promised()
