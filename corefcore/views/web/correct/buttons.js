// The buttons and rows that every pane of the editor is made of.
import { el, hopperBadge } from "../dom.js";

export const KEY_CAPS = { ArrowRight: "→", ArrowLeft: "←", ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc", " ": "Space", Delete: "Del", U: "⇧u" };

// A button that never takes the focus. The second half of a double click would land on whatever
// the first half brought up, so it counts only on a button that is meant to be repeated.
export function actionButton(ed, selector, { repeats = false, ...attributes }, task, ...children) {
  const onclick = (event) => {
    event.stopPropagation();
    if (repeats || event.detail < 2) ed.click(() => task(event), repeats);
  };
  return el(`button${selector}`, { ...attributes, onclick, onmousedown: (event) => event.preventDefault() }, children);
}

export function keyButton(ed, key, label, selector = "") {
  return actionButton(ed, selector, { repeats: key === "q" }, () => ed.press(key), el("kbd", {}, KEY_CAPS[key] ?? key), " ", label);
}

export function spanButtons(ed) {
  const button = (key, label, title) => actionButton(ed, ".tiny", { title: `${title}. Key: ${key}`, "aria-label": title, repeats: true }, () => ed.press(key), label);
  return el("span.line.span.quiet.small", {}, "words ",
    button("<", "←[", "Take in the word before"), button(">", "[→", "Drop the first word"),
    button(",", "←]", "Drop the last word"), button(".", "]→", "Take in the next word"));
}

// It names the labels where it does not stand beside them.
export function stray(isStray, labels = []) {
  return isStray && el("span.stray-note.small", {}, `⚠ not in the scheme${labels.length ? `: ${[...new Set(labels)].join(", ")}` : ""}`);
}

export function swatch(type) {
  return type?.colour && el("span.swatch", { style: `background:${type.colour}` });
}

export function chainMark({ chain }) {
  return chain && el("span.chain", { title: `Entity chain ${chain}` }, chain);
}

export function hopperMark(hopper) {
  return hopper.number ? hopperBadge(hopper.number) : el("span.badge.lone", { title: "Alone in its hopper" }, "·");
}

export function percent(chance) {
  return chance === null || chance === undefined ? "" : `${Math.round(100 * chance)}%`;
}

export function hopperRow(ed, { hopper, id, chance = null }) {
  return [
    el("span.line", {}, hopperMark(hopper), el("span.grow", {}, ed.layer.title(hopper)),
      hopper.ids.length > 1 && el("span.quiet", {}, `×${hopper.ids.length}`),
      el("span.chance", { title: "The resolver's probability that they corefer" }, percent(chance))),
    el("span.context", {}, ed.layer.context(id, 24)),
  ];
}
