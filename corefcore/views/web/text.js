// Draws the blocks of views/text.py. Needs text.css.
import { el, fill, hopperColour } from "./dom.js";

/** Neighbours of the same mentions make one run, so that a phrase is one box. @param {import("payloads").Piece[]} pieces */
function runsOf(pieces) {
  const runs = [];
  for (const piece of pieces) {
    const before = runs.at(-1)?.at(-1);
    if (piece.mentions && !before?.ends && String(before?.mentions) === String(piece.mentions)) runs.at(-1).push(piece);
    else runs.push([piece]);
  }
  return runs;
}

/** A paragraph's elements, with those that stand for its mentions and marks.
 * @param {import("payloads").Block} block @param {(ids: string[], event: MouseEvent) => void} onClick */
function drawBlock(block, onClick) {
  const [covering, tags, marks] = [[], [], []]; // [element, mention ids], [mention id, element], [mark id, element]
  const drawPiece = (piece, alone) => {
    if (!(alone && piece.mentions) && !piece.marks && piece.word === undefined) return piece.text;
    const node = el("span", { "data-word": piece.word }, piece.text);
    for (const id of piece.marks ?? []) marks.push([id, node]);
    return node;
  };
  const drawRun = (run) => {
    const piece = run.at(-1);
    const node = run.length > 1 ? el("span", {}, run.map((each) => drawPiece(each, false))) : drawPiece(piece, true);
    if (!piece.mentions) return node;
    node.classList.add("mention");
    node.toggleAttribute("data-phrase", node.textContent.includes(" ")); // a single word keeps its tag on its line
    covering.push([node, piece.mentions]);
    node.dataset.mention = piece.mentions.join(" ");
    node.onclick = (event) => onClick(piece.mentions, event);
    const own = (piece.ends ?? []).map((id) => [id, el("span.tag", { "data-tag": id, onclick: (event) => onClick([id], event) })]);
    tags.push(...own);
    return own.length ? el("span.tagged", {}, node, own.map(([, tag]) => tag)) : node;
  };
  const nodes = [el(block.headline ? "p.headline" : block.quoted ? "p.quoted" : "p", {}, runsOf(block.pieces).map(drawRun))];
  if (block.author) nodes.unshift(el("div.author", {}, block.author));
  return { nodes, covering, tags, marks };
}

/** A click on a word with two mentions gives the first not selected; each also has a tag after the word.
 * @param {HTMLElement} pane @param {import("payloads").Block[]} blocks @param {(id: string, event: MouseEvent) => void} onMention */
export function drawText(pane, blocks, onMention) {
  const mentions = new Map(); // id -> {pieces, tag}
  const marks = new Map(); // id -> elements
  const covering = new Map(); // element -> mention ids
  let paragraphs = [];
  let selected = new Set();
  const painted = new WeakMap(); // touching every element would be most of an edit's time in a long text
  const differs = (node, look) => painted.get(node) !== look && painted.set(node, look);
  const entry = (id) => mentions.get(id) ?? mentions.set(id, { pieces: [] }).get(id);
  const click = (ids, event) => onMention(ids.find((id) => !selected.has(id)) ?? ids[0], event);

  /** Only the paragraphs that differ are drawn, and so laid out, again. @param {import("payloads").Block[]} latest */
  function redraw(latest) {
    const intact = paragraphs.length === latest.length && paragraphs[0]?.nodes[0].parentNode === pane;
    paragraphs = latest.map((block, index) => {
      const [key, before] = [JSON.stringify(block), intact ? paragraphs[index] : null];
      if (before?.key === key) return before;
      const drawn = { key, ...drawBlock(block, click) };
      before?.nodes[0].before(...drawn.nodes);
      for (const node of before?.nodes ?? []) node.remove();
      return drawn;
    });
    if (!intact) fill(pane, paragraphs.map(({ nodes }) => nodes));
    for (const index of [mentions, marks, covering]) index.clear();
    for (const paragraph of paragraphs) {
      for (const [node, ids] of paragraph.covering) {
        covering.set(node, ids);
        for (const id of ids) entry(id).pieces.push(node);
      }
      for (const [id, tag] of paragraph.tags) entry(id).tag = tag;
      for (const [id, node] of paragraph.marks) (marks.get(id) ?? marks.set(id, []).get(id)).push(node);
    }
  }

  pane.classList.add("text");
  redraw(blocks);
  return {
    marks,
    redraw,
    element: (id) => mentions.get(id)?.pieces[0],
    // look(id) gives {number, selected, classes, title}; a singleton has no number.
    paint(look) {
      const looks = new Map([...mentions.keys()].map((id) => [id, look(id)]));
      selected = new Set([...looks.keys()].filter((id) => looks.get(id).selected));
      for (const [node, ids] of covering) {
        const all = ids.map((id) => looks.get(id));
        const number = (all.find((one) => one.selected && one.number) ?? all.find((one) => one.number))?.number;
        const classes = all.flatMap((one) => [one.selected && "selected", ...(one.classes ?? [])]);
        const className = ["mention", number && "grouped", ...classes].filter(Boolean).join(" ");
        const title = all.map((one) => one.title ?? "").join("\n");
        if (!differs(node, `${className}|${number}|${title}`)) continue;
        Object.assign(node, { className, title });
        node.style.setProperty("--hopper", number ? hopperColour(number) : "");
      }
      for (const [id, { pieces, tag }] of mentions) {
        if (!tag) continue;
        const { number, title } = looks.get(id);
        if (!differs(tag, `${number}|${title}`)) continue;
        const shared = pieces.some((node) => covering.get(node).length > 1);
        tag.className = number ? "tag badge" : shared ? "tag badge alone" : "tag";
        tag.dataset.label = number ?? (shared ? "·" : "");
        tag.style.setProperty("--hopper", number ? hopperColour(number) : "");
        tag.style.setProperty("--digits", tag.dataset.label.length);
        tag.title = title ?? "";
      }
    },
  };
}
