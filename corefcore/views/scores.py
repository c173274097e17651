"""Scores as the cells that scores.js draws."""

from msgspec import Struct

from corefcore.core.document import LinkKind
from corefcore.providers.manifest import seen_warning
from corefcore.scoring import Scores
from corefcore.scoring.counts import FULL_METRICS, PARTIAL_METRICS, Metric
from corefcore.views.glossary import GLOSSARY


class ScoreCell(Struct):
    """`text` is `f` rounded, once. A `main` cell is always in view; the rest are a click away."""

    name: str
    f: float | None
    text: str
    help: str
    detail: str = ""
    main: bool = False
    same_as_gold: bool = False


class Seen(Struct):
    """Stands beside a score on documents that the model was trained or tuned on."""

    text: str
    help: str


def seen_note(seen: int, total: int = 1) -> Seen | None:
    text = f"{seen:,} of {total:,} seen in training" if total > 1 else "Seen in training"
    return Seen(text, seen_warning(seen, total)) if seen else None


def score_cells(scores: Scores, kind: LinkKind | None = None) -> list[ScoreCell]:
    """Of one kind of link; or of coreference, with AVG first and mention detection last."""
    if kind:
        partial = getattr(scores, kind)
        cells = [_cell(name, getattr(partial, field)) for field, name in PARTIAL_METRICS.items()]
        cells[0].main, cells[0].same_as_gold = True, partial.mucp.f == 100
        return cells
    average = _mean("AVG", scores.average, scores)
    mentions = _cell("Mentions", scores.span)
    average.main = mentions.main = True
    average.same_as_gold = scores.same_hoppers
    metrics = [_cell(name, getattr(scores, field)) for field, name in FULL_METRICS.items()]
    return [average, *metrics, _mean("CoNLL F1", scores.conll, scores), mentions]


def _mean(name: str, value: float, scores: Scores) -> ScoreCell:
    if "hoppers" not in scores.layers:
        return ScoreCell(name, None, "–", GLOSSARY[name], "No score: gold has no hoppers.")
    return ScoreCell(name, value, f"{value:.1f}", GLOSSARY[name])


def _cell(name: str, score: Metric) -> ScoreCell:
    if score.undefined:
        return ScoreCell(name, None, "–", GLOSSARY[name], f"No score: {score.undefined}.")
    detail = f"Precision {score.p:.1f}, recall {score.r:.1f}."
    return ScoreCell(name, score.f, f"{score.f:.1f}", GLOSSARY[name], detail)
