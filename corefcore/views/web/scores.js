// The one or two figures that matter, with their change. The rest are a click away, explained.
import { el, fill, mountOnce } from "./dom.js";

/** @typedef {import("payloads").ScoreCell} ScoreCell */

let leftOpen = false; // a strip is drawn again at every step

/** @param {ScoreCell} cell @param {ScoreCell} [before] */
export function scoreFigure(cell, before) {
  const change = cell.f === null || !before ? 0 : cell.f - (before.f ?? 0);
  const [look, arrow] = change > 0 ? ["right", "▲"] : ["wrong", "▼"];
  return [
    el(cell.f === null ? "span.value.undefined" : "span.value", {}, cell.text),
    el(`span.change.${look}`, {}, Math.abs(change) >= 0.05 && arrow + Math.abs(change).toFixed(1)),
  ];
}

/** @param {import("payloads").Seen} seen */
export const seenNote = (seen) => seen && el("span.seen.term.warn", { title: seen.help }, seen.text);

/** A button that opens a table of every score. @param {[string, ScoreCell[], ScoreCell[]?][]} groups title, cells, earlier cells */
export function allScores(groups) {
  const rows = () => groups.map(([title, cells, before]) => el("tbody", { "data-group": title },
    title && el("tr", {}, el("th.group", { colspan: 3 }, title)),
    cells.map((cell, index) => el("tr", { "data-metric": !cell.main && cell.name },
      el("th", { scope: "row" }, cell.name), el("td", {}, scoreFigure(cell, before?.[index])),
      el("td", {}, cell.help, " ", el("span.quiet", {}, cell.detail))))));
  const panel = el("div.all-scores", { popover: true, tabindex: 0, role: "group", "aria-label": "All scores" });
  const button = el("button.more-scores", {}, "All scores");
  button.popoverTargetElement = panel;
  panel.addEventListener("beforetoggle", ({ newState }) => {
    const { left, bottom } = button.getBoundingClientRect();
    leftOpen = newState === "open";
    if (leftOpen) fill(panel, el("table", {}, rows())); // not before, since most edits go by without a look
    panel.style.cssText = `--left:${left}px; --top:${bottom + 6}px`;
  });
  return { nodes: [button, panel], reopen: () => leftOpen && panel.isConnected && panel.showPopover() };
}

/** @param {ScoreCell[]} cells @param {ScoreCell[]} [before] */
export function scoreStrip(cells, before, caption = "", { stayOpen = false, seen = null } = {}) {
  const { nodes, reopen } = allScores([["", cells, before]]);
  if (stayOpen) queueMicrotask(reopen);
  return el("div.scores", {},
    cells.map((cell, index) => cell.main && el("span.score", { title: `${cell.help} ${cell.detail}`, "data-metric": cell.name },
      el("span.name", {}, cell.name), scoreFigure(cell, before?.[index]))),
    cells[0].f === null && el("span.quiet", {}, cells[0].detail),
    cells.some((cell) => cell.same_as_gold) && el("b.right.same", {}, "✓ Same as gold"),
    seenNote(seen), nodes, caption && el("span.caption", {}, caption));
}

export default (component) => mountOnce(component, (root) => ({
  update: ({ cells, before, caption }) => fill(root, scoreStrip(cells, before, caption)),
}));
