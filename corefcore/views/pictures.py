"""The marked text, the hopper graph and the hierarchy as SVG, for a paper or a slide."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from msgspec import Struct

from corefcore.core.document import UNTYPED, Annotation, Document, Hopper, Link
from corefcore.language.layout import detect_layout
from corefcore.pipeline.trace import Trace
from corefcore.support.wording import shorten
from corefcore.views.hoppers import number_hoppers, numbers_at
from corefcore.views.svg import INK, QUIET, Sheet, text_width
from corefcore.views.text import Block, Piece, text_blocks

Numbers = Mapping[str, int]
_Atom = tuple[str, Piece | None]  # text, and the piece of a mention that it belongs to

LINE_WIDTH = 720
SIZE, SMALL = 16, 11
NODE_HEIGHT = 26
PADDING = 2.5  # either side of a mention
TRIGGERS_IN_A_LABEL = 3
STEM_LENGTH = 4  # enough to tell that "kills" and "killed" are one word


class Picture(Struct):
    title: str
    file_stem: str
    svg: str


def text_svg(document: Document, numbers: Numbers | None = None, subtypes: bool = False) -> str:
    """The document's text, with the mentions and hoppers of its annotation."""
    annotation, sheet, y = document.annotation or Annotation(), Sheet(document.id), 0.0
    numbers = number_hoppers(annotation) if numbers is None else numbers
    for block in text_blocks(document.text, detect_layout(document), annotation.mentions):
        size, indent = SIZE + 3 * block.headline, 24 * block.quoted
        if block.author:
            sheet.text(0, y := y + 20, block.author, SMALL + 2, QUIET, bold=True)
        for line in _lines(block, size, LINE_WIDTH - indent):
            x, y = float(indent), y + size + (26 if subtypes else 15)
            free = 0.0  # where the last subtype's label ended
            for piece, atoms in groupby(line, key=lambda atom: atom[1]):
                words = "".join(text for text, _ in atoms)
                width = text_width(words, size, block.headline)
                if piece:
                    x += PADDING
                    number = next((numbers[i] for i in piece.mentions if i in numbers), None)
                    sheet.box(x - 2, y - size + 1, width + 4, size + 4, number)
                    if number and piece.ends:
                        sheet.badge(x + width + 2, y - size - 3, number)
                    kinds = {annotation.by_id[i].subtype for i in piece.ends} - {UNTYPED}
                    if subtypes and kinds:
                        label = "/".join(sorted(kind.rpartition(".")[2] for kind in kinds))
                        free = sheet.text(max(x, free), y + 15, label, SMALL - 1, QUIET) + 6
                lead = text_width(" " * words.startswith(" "), size, block.headline)
                if words.strip():
                    sheet.text(x + lead, y, words.strip(), size, INK, block.headline)
                x += width + PADDING * bool(piece)
        y += 18 if subtypes else 8
    return sheet.svg()


def _lines(block: Block, size: float, room: float) -> Iterator[list[_Atom]]:
    atoms = [
        (text, piece if piece.mentions else None)
        for piece in block.pieces
        for text in re.findall(r" |[^ ]{1,40}", piece.text)
    ]
    words: list[list[_Atom]] = [[]]
    for atom in atoms:
        words[-1].append(atom)
        if atom[0] == " " or len(atom[0]) == 40:
            words.append([])
    line: list[_Atom] = []
    used = 0.0
    for word in words:
        width = sum(text_width(t, size, block.headline) + 2 * PADDING * bool(p) for t, p in word)
        if line and used + width > room:
            yield line
            line, used = [], 0
        line, used = line + word, used + width
    yield line


def hoppers_svg(trace: Trace, step: int | None = None) -> str:
    """A row for each hopper, with an arrow from each mention to its antecedent, and its sieve."""
    step = len(trace.decisions) if step is None else step
    state, numbers = trace.annotation_at(step), numbers_at(trace, step)
    arrows = [(later, earlier, "") for h in trace.start.hoppers for earlier, later in pairwise(h)]
    made = [d for d in trace.decisions[:step] if d.kind == "coreference"]
    arrows += [(d.mention, d.antecedent, str(d.pass_index + 1)) for d in made]
    sheet, y = Sheet("Hoppers"), 0.0
    for hopper in (hopper for hopper in state.hoppers if len(hopper) > 1):
        own = [arrow for arrow in arrows if state.corefer(arrow[0], hopper[0])]
        rise = _arc_heights(hopper, own)
        x, y, middle = 8.0, y + max(rise) + 14, {}
        for id_ in hopper:
            end = _node(sheet, x, y, shorten(state.by_id[id_].text or id_, 24), numbers[id_])
            x, middle[id_] = end + 22, (x + end) / 2
        for (source, target, label), height in zip(own, rise, strict=True):
            start, end, top = middle[source] - 6, middle[target] + 6, y - height
            sheet.line(f"M{start:.0f} {y:.0f}V{top:.0f}H{end:.0f}V{y:.0f}m-4 -7l4 7l4 -7")
            sheet.text((start + end) / 2 - 3, top - 3, label, SMALL, bold=True)
        y += NODE_HEIGHT + 10
    sieves = sorted({decision.pass_index for decision in made})
    key = ", ".join(f"{index + 1} {trace.passes[index].title}" for index in sieves)
    sheet.text(
        0, y + 16, f"Sieves: {key}" if key else "No sieve has made a link.", SMALL + 1, QUIET
    )
    return sheet.svg()


def _arc_heights(hopper: Hopper, arrows: list[tuple[str, str, str]]) -> list[int]:
    """An arrow passes above those that lie under it, so that no label is crossed."""
    gaps = [range(*sorted((hopper.index(a), hopper.index(b)))) for a, b, _ in arrows]
    taken, heights = [0] * len(hopper), [0] * len(arrows)
    for index in sorted(range(len(arrows)), key=lambda index: len(gaps[index])):
        heights[index] = 17 + max(taken[gap] for gap in gaps[index])
        for gap in gaps[index]:
            taken[gap] = heights[index]
    return heights


def hierarchy_svg(annotation: Annotation, numbers: Numbers | None = None) -> str:
    """An outline: each whole stands above its subevents and members."""
    numbers = number_hoppers(annotation) if numbers is None else numbers
    sheet, hopper_of = Sheet("Hierarchy"), annotation.hopper_of
    below: defaultdict[int, dict[int, Link]] = defaultdict(dict)
    for link in annotation.links:
        below[hopper_of[link.parent]][hopper_of[link.child]] = link
    parented = {child for children in below.values() for child in children}
    tops = sorted(below, key=lambda hopper: (hopper in parented, hopper), reverse=True)
    waiting: list[tuple[int, Link | None, float, float]] = [(top, None, 8, 0) for top in tops]
    y = 0.0
    while waiting:
        index, above, x, parent_y = waiting.pop()
        if above is None and index not in below:  # it was drawn under its own parent
            continue
        hopper = annotation.hoppers[index]
        end = _node(sheet, x, y, _hopper_label(annotation, hopper), numbers.get(hopper[0]))
        if above:
            elbow = f"M{x - 22:.0f} {parent_y + NODE_HEIGHT:.0f}V{y + NODE_HEIGHT / 2:.0f}h22"
            sheet.line(elbow, dashed=above.kind == "member")
            sheet.text(end + 8, y + 17, above.kind, SMALL + 1, QUIET)
        children = sorted(below.pop(index, {}).items(), reverse=True)
        waiting += [(child, link, x + 40, y) for child, link in children]
        y += NODE_HEIGHT + 10
    if not annotation.links:
        sheet.text(0, 16, "No event is part of another.", SMALL + 1, QUIET)
    return sheet.svg()


def _hopper_label(annotation: Annotation, hopper: Hopper) -> str:
    stems: dict[str, str] = {}
    for id_ in hopper:
        text = annotation.by_id[id_].text or id_
        stems.setdefault(text[:STEM_LENGTH].casefold(), text)
    names = (name for id_, name in annotation.hopper_names if id_ in hopper)
    return shorten(next(names, ", ".join(list(stems.values())[:TRIGGERS_IN_A_LABEL])), 60)


def _node(sheet: Sheet, x: float, y: float, label: str, number: int | None) -> float:
    """Returns its right edge."""
    width = text_width(label, SIZE - 1) + 22
    sheet.box(x, y, width, NODE_HEIGHT, number)
    sheet.text(x + 12, y + 18, label, SIZE - 1)
    if number:
        sheet.badge(x, y + 3, number)
    return x + width
