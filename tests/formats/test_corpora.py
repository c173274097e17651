"""The public corpora load whole, with the counts that their publishers' files hold."""

import pytest

from corefcore.formats import load

SPLITS = {
    "ecbplus": {"train": 575, "dev": 197, "test": 210},
    "ecb-ceo": {"train": 312, "dev": 120, "test": 76},
    "meantime": {"train": 90},
    "hieve": {"train": 68, "dev": 8, "test": 11},
    "wikievents": {"train": 75, "train-recovered": 113, "dev": 20, "test": 18},
    "casie": {"train": 686, "dev": 97, "test": 110},
}
COVERED_TEST_MENTIONS = {"ecbplus": 1780, "hieve": 351, "casie": 921}


def annotations(reports):
    return [document.annotation for report in reports for document in report.documents]


@pytest.mark.parametrize("corpus", SPLITS)
def test_counts(shared, corpus):
    folder = shared / "corpora" / corpus
    reports = {split: load([folder / f"{split}.zip"]) for split in SPLITS[corpus]}
    assert {split: len(report.documents) for split, report in reports.items()} == SPLITS[corpus]
    assert [failure for report in reports.values() for failure in report.failures] == []
    if corpus in COVERED_TEST_MENTIONS:
        covered = [a.covers(m.span) for a in annotations([reports["test"]]) for m in a.mentions]
        assert sum(covered) == COVERED_TEST_MENTIONS[corpus]
    if corpus == "ecbplus":
        mentions = [m for a in annotations(reports.values()) for m in a.mentions]
        assert sum(len(mention.span.pieces) > 1 for mention in mentions) == 83
