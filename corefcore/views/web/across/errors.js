// Errors across documents: their causes on the left, and one cause's pairs on the right.
import { el, fill, fillWindow, listenForKeys, mountOnce, reveal } from "../dom.js";
import { quoted } from "./panes.js";

function createErrors(root) {
  /** @type {import("payloads").MistakePile[]} */
  let piles = [];
  let chosen = 0;
  const [causes, cases] = [el("div.rows", { tabindex: 0 }), el("div.rows", { tabindex: 0 })];
  const title = el("div");
  fill(root, el("div.across", {}, el("div.panes.two", {},
    el("div.pane.column", { "data-part": "causes" }, el("span.line.quiet.small", {}, el("span.grow", {}, "Cause"), "CoNLL F1 if fixed"), causes),
    el("div.pane.column.card", { "data-part": "cases" }, title, cases))));

  function choose(index) {
    chosen = Math.max(0, Math.min(index, piles.length - 1));
    const pile = piles[chosen];
    fill(causes, piles.map((each, at) => el(at === chosen ? "div.row.current" : "div.row", { onclick: () => choose(at) },
      el("span.line", {}, el("b", {}, each.title), el("span.quiet.grow", {}, each.count), `${each.gain < 0 ? "" : "+"}${each.gain.toFixed(1)}`))));
    fill(title, pile ? [el("h3", {}, pile.title, pile.count > pile.mistakes.length && el("span.aside", {}, `the first ${pile.mistakes.length} of ${pile.count}`)), el("p.quiet", {}, pile.description)]
      : el("p", {}, "No link across documents is missed or wrong."));
    fill(cases, pile?.mistakes.map(({ ends, evidence }) => el("div.row.pair", {},
      ends.map(([id, quote]) => [el("b.small", {}, id), quoted(quote)]), evidence && el("span.quiet.small", {}, evidence)))).scrollTop = 0;
    reveal(causes, [causes.querySelector(".current")], 8);
  }

  return {
    /** @param {import("payloads").MistakesView} view */
    update(view) {
      piles = view.piles;
      choose(chosen);
      fillWindow(root);
    },
    destroy: listenForKeys(root, (key) => {
      const by = { ArrowDown: 1, ArrowUp: -1 }[key];
      if (by) choose(chosen + by);
      return Boolean(by);
    }),
  };
}

export default (component) => mountOnce(component, createErrors);
