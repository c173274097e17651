"""What the server tells the editor."""

from enum import StrEnum

from msgspec import Struct

from corefcore.core.document import LinkKind
from corefcore.core.scheme import EventType
from corefcore.pipeline.trace import DecisionKind
from corefcore.views.scores import ScoreCell, Seen
from corefcore.views.text import Block
from corefcore.workspace.corrections import Conflict, Origin


class Opening(Struct):
    """Where the page wants the editor. `session` differs after a restart of the server.

    `settings` are the resolver's, as in the address. `settle` names layers to adjudicate.
    """

    session: str
    moves: int
    document: str
    annotator: str
    layer: str
    selection: tuple[str, ...]
    settings: dict[str, str]
    settle: tuple[str, ...]
    fix: str
    blind: bool


class Problem(StrEnum):
    REFUSED = "refused"
    STALE = "stale"
    FAILED = "failed"


class Reply(Struct):
    """`added` is a mention that the edit added."""

    message: str = ""
    problem: Problem | None = None
    remedies: list[str] = []
    added: list[str] = []


class EditorArgument(Struct):
    role: str
    text: str
    entity: str


class EditorMention(Struct):
    """`key` is its subtype as compared; `strays` are its labels outside the scheme."""

    id: str
    text: str
    subtype: str
    key: str
    realis: str
    note: str
    arguments: list[EditorArgument]
    strays: list[str]


class EditorEntity(Struct):
    """`chain` is a number, for those that have company."""

    id: str
    text: str
    type: str
    chain: int | None
    words: list[int]
    stray: bool


class Labels(Struct):
    """`guidelines` is HTML that is safe to insert. `layers` are those that can be edited.

    An exercise has its `task`.
    """

    scheme: str
    types: tuple[EventType, ...]
    entity_types: tuple[str, ...]
    realis: tuple[str, ...]
    layers: list[str]
    shows_arguments: bool
    guidelines: str
    glossary: dict[str, str]
    task: str


class Parts(Struct, omit_defaults=True):
    """The bulky parts. Each travels only when it has changed."""

    text: list[Block] | None = None
    mentions: list[EditorMention] | None = None
    entities: list[EditorEntity] | None = None
    likeliest: dict[str, list[tuple[str, float]]] | None = None
    labels: Labels | None = None


class StartChoice(Struct):
    origin: Origin
    label: str
    detail: str
    bare: bool = False
    vote: bool = False


class EditorHistory(Struct):
    lines: list[tuple[str, str]]
    undo: str | None
    redo: str | None


class EditorLink(Struct):
    """`status` is gold's verdict, where there is one."""

    kind: LinkKind
    parent: str
    child: str
    status: str = ""


class EditorQuestion(Struct, omit_defaults=True):
    """A link to review, or a dispute with its `choices`. The later mention comes first."""

    key: str
    mentions: tuple[str, ...]
    kind: DecisionKind | None = None
    linked: bool = False
    chance: float | None = None
    reason: str = ""
    answered: bool = False
    question: str = ""
    choices: list[str] = []
    entities: list[str] = []


class EditorGold(Struct):
    """Each mention's gold hopper (-1 if gold lacks the mention), and what only gold has."""

    hoppers: dict[str, int]
    grouped: bool
    missed: dict[str, tuple[str, str, str]]
    links: list[EditorLink]


class ScoreGroup(Struct):
    title: str
    cells: list[ScoreCell]


class Board(Struct):
    """`collection` pools `pooled` documents; it is None while `waiting` are still to be scored."""

    against: str
    caption: str
    document: list[ScoreGroup] | None
    collection: list[ScoreGroup] | None
    name: str
    pooled: int
    waiting: int
    finished: int
    size: int
    curve: list[tuple[int, float]]
    seen: Seen | None


class Elsewhere(Struct):
    """A hopper's cross-document event, with the id and trigger of some of its other documents."""

    name: str
    documents: int
    examples: list[tuple[str, str]]


class EditorLayer(Struct):
    """`ties` hold the hoppers together; `queue` is the first of the `open` questions."""

    done: bool
    layers: list[str]
    model: str
    hoppers: list[tuple[tuple[str, ...], int | None, str | None]]
    links: list[EditorLink]
    ties: list[EditorQuestion]
    adjudicating: bool
    changed_sources: list[str]
    open: int
    queue: list[EditorQuestion]
    conflicts: tuple[Conflict, ...]
    scores: Board
    gold: EditorGold | None
    elsewhere: dict[str, Elsewhere]  # by a hopper's first mention


class EditorFix(Struct):
    """The place that another screen pointed at. Without a `label` there is nothing to do."""

    label: str | None
    mentions: list[str]
    words: list[int]
    needless: bool


class EditorView(Struct):
    """`work` is None until the layer is started."""

    document: str
    revision: int
    versions: dict[str, str]
    parts: Parts
    starts: list[StartChoice]
    history: EditorHistory
    suggests: bool
    advice_due: bool
    advice_problem: str
    fix: EditorFix | None
    work: EditorLayer | None


class Answer(Struct):
    """Without a `view`, the reply says why the document cannot be shown."""

    reply: Reply
    view: EditorView | None
