// A document to read: its mentions, arrows that keep off the words, and both ends of a link in view.
import { el, fill, reveal } from "./dom.js";
import { labelSubtypes } from "./subtypes.js";
import { drawText } from "./text.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_ARROWS = 2; // more would share the gaps between lines
const TEXT_SIZES = [1.4, 1.3, 1.2, 1.13, 1.07]; // rem
const PIN_HEIGHT = 44;
const CONTEXT = 34; // characters either side of a pinned mention

/** An arrow runs in the gaps between lines, and passes a line in the nearer margin. */
function drawArrows(layer, text, arrows) {
  const sheet = layer.getBoundingClientRect();
  const anchor = (id) => {
    const box = text.element(id)?.getClientRects()[0];
    return box && { x: box.left + Math.min(box.width / 2, 24) - sheet.left, top: box.top - sheet.top, height: box.height };
  };
  fill(layer, (arrows.length > MOST_ARROWS ? [] : arrows).map(({ from, to, look }, lane) => {
    const [start, end] = [anchor(from), anchor(to)];
    if (!start || !end) return null;
    // Each end is left by the side that faces the other: -1 is its top, and 1 its bottom.
    const level = Math.abs(start.top - end.top) < 8;
    const [leaving, arriving] = level ? [-1, -1] : end.top < start.top ? [-1, 1] : [1, -1];
    const [startY, endY] = [start.top + (leaving > 0 ? start.height : 0), end.top + (arriving > 0 ? end.height : 0)];
    const [rise, aside] = [7 - 3 * lane, 7 + 4 * lane];
    const margin = start.x + end.x < sheet.width ? -aside : sheet.width + aside;
    const detour = Math.abs(startY - endY) < start.height ? "" : `v${leaving * rise} H${margin}`;
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("class", look ?? "");
    path.setAttribute("d", `M${start.x} ${startY} ${detour} V${endY + arriving * rise} H${end.x} V${endY} m-4 ${5 * arriving} l4 ${-5 * arriving} l4 ${5 * arriving}`);
    return path;
  }));
}

export function inContext(node) {
  const [before, after] = [new Range(), new Range()];
  for (const range of [before, after]) range.selectNodeContents(node.closest("p"));
  before.setEndBefore(node);
  after.setStartAfter(node);
  const [left, right] = [String(before), String(after)];
  return [left.length > CONTEXT ? left.slice(-CONTEXT).replace(/^\S*/, "…") : left, el("b", {}, node.textContent),
    right.length > CONTEXT ? right.slice(0, CONTEXT).replace(/\S*$/, "…") : right];
}

/** @param {import("payloads").Block[]} blocks @param {Map<string, import("payloads").MentionView>} mentions */
export function createReading(blocks, mentions, { onMention, onLabels }) {
  const [page, rail, legend] = [el("div"), el("div.rail"), el("div.subtypes")];
  const pins = { above: el("div.pins.above"), below: el("div.pins.below") };
  const layer = document.createElementNS(SVG, "svg");
  layer.classList.add("arrows");
  const pane = el("div.reading", { "data-part": "text", tabindex: 0, role: "group", "aria-label": "The text", onscroll: pin }, el("div.sheet", {}, page, layer));
  page.onmousedown = (event) => event.shiftKey && event.preventDefault(); // it picks a pair, not words
  const text = drawText(page, blocks, onMention);
  const uncovered = text.marks.get("uncovered") ?? [];
  for (const node of uncovered) node.dataset.uncovered = "";
  const labels = el("input", { type: "checkbox", onchange() {
    label();
    onLabels(labels.checked);
  } });
  let shown = { arrows: [], focus: [], ticks: [] };
  const resizing = new ResizeObserver(fit);
  resizing.observe(pane, { box: "border-box" });

  function label() {
    fill(legend, labelSubtypes(page, labels.checked ? mentions : undefined));
    legend.tabIndex = labels.checked ? 0 : -1;
    fit();
  }

  // As large as will fit, for the back of the room.
  function fit() {
    for (const size of TEXT_SIZES) {
      page.style.fontSize = `${size}rem`;
      if (pane.scrollHeight <= pane.clientHeight) break;
    }
    place();
  }

  function place() {
    drawArrows(layer, text, shown.arrows);
    const [top, height] = [page.getBoundingClientRect().top, pane.scrollHeight];
    const ticks = height > pane.clientHeight ? shown.ticks.map(text.element).filter(Boolean) : [];
    fill(rail, ticks.map((node) => el("i", { style: `top:${(100 * (node.getBoundingClientRect().top - top)) / height}%`, onclick: () => reveal(pane, [node], PIN_HEIGHT) })));
    reveal(pane, shown.focus.map(text.element), PIN_HEIGHT);
    pin();
  }

  // An end that has scrolled away stays at the pane's edge, with the words around it.
  function pin() {
    const frame = pane.getBoundingClientRect();
    const side = (id) => {
      const box = text.element(id)?.getBoundingClientRect();
      return box?.top < frame.top ? "above" : box?.bottom > frame.bottom ? "below" : "";
    };
    for (const [name, holder] of Object.entries(pins)) {
      const ids = shown.focus.slice(-2).filter((id) => side(id) === name);
      if (holder.dataset.ids === (holder.dataset.ids = ids.join(" "))) continue;
      fill(holder, ids.map((id) => el("button", { title: "Scroll there", onclick: () => reveal(pane, [text.element(id)], PIN_HEIGHT) },
        el("span.quiet", {}, `${name === "above" ? "↑" : "↓"} Sentence ${mentions.get(id).sentence}: `), inContext(text.element(id)))));
    }
  }

  return {
    node: el("div.pane.figure.document", {},
      el("div.bar", {}, el("label", { title: "Label each event with its subtype" }, labels, "Subtypes"),
        uncovered.length > 0 && el("span.legend", {}, el("span", { "data-uncovered": "" }, "Shaded"), " text has no gold, and is not scored")),
      legend, el("div.window", {}, pane, rail, pins.above, pins.below)),
    text,
    showLabels(on) {
      labels.checked = on;
      label();
    },
    /** `look(id)` is as for `paint`. The last two of `focus` stay in view; `ticks` are marked beside the scroll bar. */
    show({ look, arrows, focus, ticks }) {
      const same = String(focus) === String(shown.focus);
      const top = pane.scrollTop;
      text.paint(look);
      shown = { arrows, focus, ticks };
      place();
      if (same) pane.scrollTop = top;
    },
    destroy: () => resizing.disconnect(),
  };
}
