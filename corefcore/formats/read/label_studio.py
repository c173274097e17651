"""Label Studio's JSON export: a task's text, and the regions and relations of one annotation."""

from collections import defaultdict

from msgspec import Struct, field

from corefcore.core.document import Document, Span
from corefcore.formats.common.articles import TEXT_FIELDS, fields_among, metadata_of
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.standoff import Marked, Relation, Standoff
from corefcore.formats.read.fields import parts_of
from corefcore.support.errors import CorefcoreError


class _Result(Struct):
    type: str
    id: str = ""
    from_name: str = ""
    value: Fields = field(default_factory=dict)
    from_id: str = ""
    to_id: str = ""
    direction: str = ""
    labels: tuple[str, ...] = ()


class _Region(Struct):
    start: Offset
    end: Offset
    text: str = ""
    labels: tuple[str, ...] = ()


class _Answer(Struct):
    result: tuple[_Result, ...] = ()
    was_cancelled: bool = False
    ground_truth: bool = False


class _Task(Struct):
    data: Fields
    id: int | str | None = None
    annotations: tuple[_Answer, ...] = ()
    completions: tuple[_Answer, ...] = ()
    predictions: tuple[_Answer | int, ...] = ()  # an export may give only their ids


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    task = checked(fields, _Task)
    data = dict(task.data)
    if not fields_among(data, TEXT_FIELDS):  # the project names the field
        texts = [name for name, value in data.items() if isinstance(value, str)]
        if not texts:
            raise CorefcoreError("the task's data holds no text")
        data["text"] = data.pop(max(texts, key=lambda name: len(data[name])))
    text, id_, rest = parts_of(data, reading)
    answer = _answer(task, reading)
    annotation = None if answer is None else _standoff(answer, reading).annotation(text)
    id_ = id_ or (default_id if task.id is None else str(task.id))
    reading.add(Document(id_, text, annotation, metadata=metadata_of(rest)), pool=source.name)


def _answer(task: _Task, reading: Reading) -> _Answer | None:
    answers = [a for a in (*task.annotations, *task.completions) if not a.was_cancelled]
    predictions = [answer for answer in task.predictions if isinstance(answer, _Answer)]
    if not answers and predictions:
        reading.warn_once("read the first prediction of each task that has no annotation")
        return predictions[0]
    if len(answers) > 1:
        reading.warn(f"has {len(answers)} annotations; read the ground truth, or else the first")
    if predictions:
        reading.warn_once("left out the predictions of annotated tasks")
    return max(answers, key=lambda answer: answer.ground_truth, default=None)


def _standoff(answer: _Answer, reading: Reading) -> Standoff:
    standoff = Standoff(reading)
    regions: dict[str, Marked] = {}
    features: dict[str, dict[str, str]] = defaultdict(dict)
    for number, result in enumerate(answer.result, 1):
        id_ = result.id or f"R{number}"
        if result.type == "relation":
            ends = [result.from_id, result.to_id][:: -1 if result.direction == "left" else 1]
            standoff.relations += [Relation(label, ends) for label in result.labels or [""]]
        elif result.type == "labels" and id_ not in regions:
            with located(f"result {id_}"):
                region = checked(result.value, _Region, "value")
                span = Span.of(region.start, region.end)
            # The editor quotes a line end as a backslash and an n.
            regions[id_] = Marked(
                span, "".join(region.labels[:1]), region.text.replace("\\n", "\n")
            )
            standoff.unread.update(region.labels[1:])
        elif "start" in result.value:  # a choice or a text box for one region
            values = result.value.get("text" if result.type == "textarea" else result.type)
            if isinstance(values, list):
                features[id_][result.from_name] = " ".join(map(str, values))
        else:
            standoff.unread.add(result.from_name or result.type)
    for id_, marked in regions.items():
        standoff.mark(id_, marked, features.pop(id_, None))
    standoff.unread.update(name for names in features.values() for name in names)
    return standoff
