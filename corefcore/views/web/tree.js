// Hoppers as an outline: a whole stands above its parts and members, which are indented.
import { el, hopperBadge, hopperColour } from "./dom.js";

/** Its name or first distinct triggers. "kills" and "killed" count as one word. */
export function hopperLabel({ mentions, number, name = "" }) {
  const distinct = mentions.filter(({ text }, index) => index === mentions.findIndex((other) => other.text.slice(0, 4).toLowerCase() === text.slice(0, 4).toLowerCase()));
  return el(number ? "span.chip.grouped" : "span.chip", { style: number && `--hopper:${hopperColour(number)}` },
    number && hopperBadge(number), el("b", {}, name || distinct.slice(0, 3).map(({ text }) => text).join(", ")));
}

/** `row(id, link)` draws a hopper, under the link that leads to it. A child of two parents shows twice. */
export function drawTree(ids, links, row) {
  const [children, opened] = [Map.groupBy(links, (link) => link.parent), new Set()];
  const branch = (id, link) => {
    const below = opened.has(id) ? [] : opened.add(id) && (children.get(id) ?? []);
    const inOrder = below.toSorted((a, b) => ids.indexOf(a.child) - ids.indexOf(b.child));
    return el(link ? `li.${link.kind}` : "li", {}, row(id, link), below.length > 0 && el("ul", {}, inOrder.map((each) => branch(each.child, each))));
  };
  const parented = new Set(links.map((link) => link.child));
  const tops = ids.toSorted((a, b) => Number(parented.has(a)) - Number(parented.has(b)) || Number(children.has(b)) - Number(children.has(a)));
  return el("ul.tree", {}, tops.map((id) => !opened.has(id) && branch(id))); // links to and from gold may form a cycle
}
