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

/** A click on a word with two mentions gives the first not selected; each also has a tag after the word.
 * @param {HTMLElement} pane @param {import("payloads").Block[]} blocks @param {(id: string, event: MouseEvent) => void} onMention */
export function drawText(pane, blocks, onMention) {
  const mentions = new Map(); // id -> {pieces, tag}
  const marks = new Map(); // id -> elements
  const covering = new Map(); // element -> mention ids
  let selected = new Set();
  const painted = new Map(); // touching every element would be most of an edit's time in a long text
  const differs = (node, look) => painted.get(node) !== look && painted.set(node, look);

  const entry = (id) => mentions.get(id) ?? mentions.set(id, { pieces: [] }).get(id);
  const drawPiece = (piece, alone) => {
    if (!(alone && piece.mentions) && !piece.marks && piece.word === undefined) return piece.text;
    const node = el("span", { "data-word": piece.word }, piece.text);
    for (const id of piece.marks ?? []) (marks.get(id) ?? marks.set(id, []).get(id)).push(node);
    return node;
  };
  const draw = (run) => {
    const piece = run.at(-1);
    const node = run.length > 1 ? el("span", {}, run.map((each) => drawPiece(each, false))) : drawPiece(piece, true);
    if (!piece.mentions) return node;
    node.classList.add("mention");
    node.toggleAttribute("data-phrase", node.textContent.includes(" ")); // a single word keeps its tag on its line
    covering.set(node, piece.mentions);
    node.dataset.mention = piece.mentions.join(" ");
    node.onclick = (event) =>
      onMention(piece.mentions.find((id) => !selected.has(id)) ?? piece.mentions[0], event);
    for (const id of piece.mentions) entry(id).pieces.push(node);
    const tags = (piece.ends ?? []).map((id) => {
      entry(id).tag = el("span.tag", { "data-tag": id, onclick: (event) => onMention(id, event) });
      return entry(id).tag;
    });
    return tags.length ? el("span.tagged", {}, node, tags) : node;
  };
  pane.classList.add("text");
  fill(pane, blocks.map((block) => [
    block.author && el("div.author", {}, block.author),
    el(block.headline ? "p.headline" : block.quoted ? "p.quoted" : "p", {}, runsOf(block.pieces).map(draw)),
  ]));

  return {
    marks,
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
