import { el, fill, fillWindow, mountOnce } from "../dom.js";
import { errorHeading, errorReason, errorSentences } from "./rows.js";

function pileButton(pile, chosen, act, ...content) {
  return el("button.pile", {
    title: pile.help, disabled: !pile.count, "aria-pressed": String(pile.name === chosen),
    onclick: () => act({ group: pile.name }),
  }, el("span.name", {}, pile.name), el("span.count", {}, pile.count.toLocaleString("en")), content);
}

function ranking({ piles, chosen }, act) {
  const most = Math.max(0.01, ...piles.map((pile) => pile.gain ?? 0));
  const help = "The points gained if this group alone were put right. Gains overlap, so they do not add up.";
  const gain = (value) => (Math.abs(value) < 0.005 ? "0.00" : `${value > 0 ? "+" : ""}${value.toFixed(2)}`);
  return [
    el("div.pile.head", {}, el("span", {}, "Largest gain first"), el("span.count", {}, "Errors"), el("span.term", { title: help }, "Gain if fixed")),
    piles.map((pile) => pileButton(pile, chosen, act, pile.gain !== null && [
      el("span.bar", {}, el("span", { style: `width:${(100 * Math.max(0, pile.gain)) / most}%` })),
      el("span.gain", {}, gain(pile.gain)),
    ])),
  ];
}

export default (first) => mountOnce(first, (root) => {
  const [piles, rows] = [el("div.piles"), el("div.pane.rows")];
  let drawn, opening;
  fill(root, piles, rows).classList.add("browser");
  return {
    /** @param {import("payloads").BrowserView} data */
    update(data, component) {
      fillWindow(root);
      // Redrawing the same rows would take the focus from the one that was clicked.
      if (drawn === (drawn = JSON.stringify(data))) return;
      const focused = piles.contains(/** @type {ShadowRoot} */ (root.getRootNode()).activeElement);
      const before = rows.querySelectorAll("button.error").length;
      const extended = rows.querySelector("button.more:focus");
      const act = (action) => component.setTriggerValue("action", action);
      const chosen = data.piles.find((pile) => pile.name === data.chosen);
      const ranked = data.piles.some((pile) => pile.gain !== null);
      root.classList.toggle("ranked", ranked);
      piles.classList.toggle("pane", ranked);
      piles.hidden = !chosen;
      if (!chosen) return fill(rows, el("p.empty", {}, data.empty));
      fill(piles, ranked ? ranking(data, act) : data.piles.map((pile) => pileButton(pile, data.chosen, act)));
      const left = chosen.count - data.rows.length;
      fill(rows,
        el("p.about", {}, el("b", {}, chosen.name, ". "), chosen.help, el("span.quiet", {}, " Choose one to see it in its document."),
          data.commonest.length > 1 && el("span.commonest", {}, el("span.quiet", {}, "Commonest:"),
            data.commonest.map(([words, count]) => el("span", {}, words, el("span.quiet", {}, ` ×${count}`))))),
        data.rows.map((row, index) => el("button.error", { onclick: () => act({ open: index }) },
          errorHeading(row), errorSentences(row), errorReason(row))),
        left > 0 && el("button.more", { onclick: () => act({ more: true }) }, `Show more (${left.toLocaleString("en")} left)`));
      /** @type {HTMLElement} */ (focused ? piles.querySelector("[aria-pressed=true]") : extended && rows.querySelectorAll("button.error")[before])?.focus();
      if (opening !== (opening = JSON.stringify([chosen.name, data.rows[0]]))) rows.scrollTop = 0;
      /** @type {HTMLElement} */ (rows.querySelectorAll("button.error")[data.leftAt])?.focus();
    },
  };
});
