"""A run's mistakes across documents, as the data that across/errors.js draws, and as a table."""

from msgspec import Struct

from corefcore.analysis.across import Diagnosis, Mistake
from corefcore.analysis.study import Run
from corefcore.core.across import Place
from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.views.across import Quote, quote

MISTAKES_SHOWN = 100


class MistakeView(Struct):
    ends: list[tuple[str, Quote]]
    evidence: str


class MistakePile(Struct):
    """The first `mistakes` of one cause's `count`."""

    title: str
    description: str
    count: int
    gain: float
    mistakes: list[MistakeView]


class MistakesView(Struct):
    piles: list[MistakePile]


def mistakes_view(run: Run, diagnosis: Diagnosis) -> MistakesView:
    piles = []
    for cause, mistakes, gain in diagnosis.causes:
        shown = [_mistake_view(run, mistake) for mistake in mistakes[:MISTAKES_SHOWN]]
        piles.append(MistakePile(cause.title, cause.description, len(mistakes), gain, shown))
    return MistakesView(piles)


def mistakes_csv(run: Run, diagnosis: Diagnosis) -> bytes:
    rows = []
    for cause, mistakes, _ in diagnosis.causes:
        for shown in (_mistake_view(run, mistake) for mistake in mistakes):
            row = {"cause": cause.title, "evidence": shown.evidence}
            for side, (id_, words) in zip(("first", "second"), shown.ends, strict=True):
                row |= {f"{side}_document": id_, f"{side}_trigger": words.trigger}
                row[f"{side}_sentence"] = words.before + words.trigger + words.after
            rows.append(row)
    return spreadsheet_csv(rows, ["cause"])


def _mistake_view(run: Run, mistake: Mistake) -> MistakeView:
    def quoted(place: Place) -> tuple[str, Quote]:
        output = run.outputs[place.document]
        side = output.comparison.gold if mistake.is_missed else output.whole
        return place.document, quote(output.case.document, side.by_id[place.mention].span)

    return MistakeView([quoted(mistake.one), quoted(mistake.other)], mistake.evidence)
