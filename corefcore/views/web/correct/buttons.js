// The buttons and rows that every pane of the editor is made of.
import { el, hopperBadge } from "../dom.js";

export const KEY_CAPS = { ArrowRight: "→", ArrowLeft: "←", ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc", " ": "Space", Delete: "Del", U: "⇧u" };

// A button whose click waits its turn, like a key press. It never takes the focus.
export function actionButton(ed, selector, attributes, task, ...children) {
  const onclick = (event) => { event.stopPropagation(); ed.enqueue(() => task(event)); };
  return el(`button${selector}`, { ...attributes, onclick, onmousedown: (event) => event.preventDefault() }, children);
}

export function keyButton(ed, key, label, selector = "") {
  return actionButton(ed, selector, {}, () => ed.press(key), el("kbd", {}, KEY_CAPS[key] ?? key), " ", label);
}

export function hopperMark(hopper) {
  return hopper.number ? hopperBadge(hopper.number) : el("span.badge.lone", { title: "A singleton" }, "·");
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
