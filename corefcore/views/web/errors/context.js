import { checkList } from "../cards.js";
import { el, fill, mountOnce, reveal } from "../dom.js";
import { inContext } from "../reading.js";
import { drawText } from "../text.js";
import { errorHeading } from "./rows.js";

function drawSide(name, title, side) {
  const pane = el("div.pane", { "data-side": name, tabindex: 0, role: "region", "aria-label": `${name} annotation` });
  const text = drawText(pane, side.blocks, () => {});
  text.paint((id) => side.looks[id]);
  for (const node of text.marks.get("uncovered") ?? []) {
    node.classList.add("uncovered");
    node.title ||= "Gold does not cover this part of the text";
  }
  for (const node of text.marks.get("absent") ?? []) {
    node.classList.add("absent");
    node.title = `No such mention in ${name === "gold" ? "gold" : "the system's output"}`;
  }
  const chosen = [...pane.querySelectorAll(".selected, .absent")];
  const away = el("span.away");
  // An end that has scrolled away stays above the pane, with the words around it.
  pane.onscroll = () => {
    const frame = pane.getBoundingClientRect();
    const isAbove = (node) => node.getBoundingClientRect().top < frame.top;
    const end = chosen.find((node) => isAbove(node) || node.getBoundingClientRect().bottom > frame.bottom);
    fill(away, end && el("button", { title: "Scroll there", onclick: () => reveal(pane, [end]) }, isAbove(end) ? "↑ " : "↓ ", inContext(end)));
  };
  requestAnimationFrame(() => reveal(pane, [chosen.at(-1), chosen[0], chosen.at(-1)]));
  return el("section", {}, el("div.side-head", {}, el("h3", {}, title), away), pane);
}

function drawVerdicts(verdicts) {
  return el("div.pane.verdicts", {}, verdicts.map(({ title, outcome, reason, checks }) =>
    el("details.sieve-verdict", {},
      el("summary", {}, el("span.sieve", {}, title), el(outcome === "linked" ? "b" : "span.quiet", {}, outcome), el("span", {}, reason)),
      checkList(checks))));
}

export default (first) => mountOnce(first, (root) => ({
  /** @param {import("payloads").ErrorCard} card */
  update({ row, description, gold, system, when, verdicts }) {
    root.classList.add("context");
    fill(root,
      el("div", {}, errorHeading(row), el("div.reason", {}, el("b", { title: description }, row.cause, row.why ? ". " : ": "), row.why, " ", row.detail)),
      gold
        ? el("div.sides", {}, drawSide("gold", "Gold", gold), drawSide("system", ["System ", el("span.quiet", {}, when)], system))
        : el("p.quiet", {}, "This document came without its text."),
      verdicts.length > 0 && drawVerdicts(verdicts));
  },
}));
