// Hoppers as an outline: a whole stands above its parts and members, which are indented.
import { el, hopperBadge, hopperColour } from "./dom.js";

/** Its name or first distinct triggers. "kills" and "killed" count as one word. */
export function hopperWords({ mentions, name = "" }) {
  const distinct = mentions.filter(({ text }, index) => index === mentions.findIndex((other) => other.text.slice(0, 4).toLowerCase() === text.slice(0, 4).toLowerCase()));
  return name || distinct.slice(0, 3).map(({ text }) => text).join(", ");
}

export function hopperLabel(hopper) {
  const { number, mentions } = hopper;
  return el(number ? "span.chip.grouped" : "span.chip", { style: number && `--hopper:${hopperColour(number)}` },
    number && hopperBadge(number), el("b", {}, hopperWords(hopper)), mentions.length === 1 && el("small", {}, `s${mentions[0].sentence}`));
}

/** `row(id, link)` draws a hopper, under the link that leads to it. A child of two parents shows twice.
 * A link that is only `wanted` hangs a leaf, and leaves the child's real place as it is. */
export function drawTree(ids, links, row, wanted = (_link) => false) {
  const [children, opened] = [Map.groupBy(links, (link) => link.parent), new Set()];
  const branch = (id, link) => {
    const below = opened.has(id) || (link && wanted(link)) ? [] : opened.add(id) && (children.get(id) ?? []);
    const inOrder = below.toSorted((a, b) => ids.indexOf(a.child) - ids.indexOf(b.child));
    return el(link ? `li.${link.kind}` : "li", {}, row(id, link), below.length > 0 && el("ul", {}, inOrder.map((each) => branch(each.child, each))));
  };
  const parented = new Set(links.filter((link) => !wanted(link)).map((link) => link.child));
  const tops = ids.toSorted((a, b) => Number(parented.has(a)) - Number(parented.has(b)) || Number(children.has(b)) - Number(children.has(a)));
  return el("ul.tree", {}, tops.map((id) => !opened.has(id) && branch(id))); // an imported cycle has no top
}

/** Lets rows be dragged onto each other. `onDrop(dragged, target)` gets null for the pane's blank part. */
export function dragRows(pane, onDrop) {
  let dragged;
  const rowOf = (event) => event.target.closest?.(".node") ?? null;
  const mark = (row) => {
    pane.querySelector(".target")?.classList.remove("target");
    row?.classList.add("target");
  };
  pane.addEventListener("dragstart", (event) => {
    dragged = rowOf(event);
    event.dataTransfer.setData("text/plain", dragged?.textContent);
  });
  pane.addEventListener("dragover", (event) => dragged && (event.preventDefault(), mark(rowOf(event))));
  pane.addEventListener("dragend", () => mark((dragged = null)));
  pane.addEventListener("drop", (event) => {
    event.preventDefault();
    if (dragged && rowOf(event) !== dragged) onDrop(dragged, rowOf(event));
  });
}
