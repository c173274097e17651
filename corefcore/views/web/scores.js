import { el, fill, mountOnce } from "./dom.js";

/** Each cell with its change since those in `before`. @param {import("payloads").ScoreCell[]} cells */
export function scoreStrip(cells, before, caption) {
  const draw = (/** @type {typeof cells[0]} */ cell, index) => {
    const change = cell.f === null || !before ? 0 : cell.f - (before[index].f ?? 0);
    const [look, arrow] = change > 0 ? ["right", "▲"] : ["wrong", "▼"];
    return el("span.score", { title: cell.help, "data-metric": cell.name },
      el("span.name", {}, cell.name),
      cell.f === null ? el("span.value.undefined", {}, "undefined") : el("span.value", {}, cell.f.toFixed(1)),
      el(`span.change.${look}`, {}, Math.abs(change) >= 0.05 && arrow + Math.abs(change).toFixed(1)));
  };
  return el("div.scores", {}, cells.map(draw), caption && el("span.caption", {}, caption));
}

export default (component) => mountOnce(component, (root) => ({
  update: ({ cells, before, caption }) => fill(root, scoreStrip(cells, before, caption)),
}));
