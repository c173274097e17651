// Mistakes, each explained, beside the text or the trees that they are in.
import { el, fill, fillWindow, listenForKeys, mountOnce, plural, refill, reveal } from "../dom.js";
import { drawText } from "../text.js";
import { drawTree, hopperLabel } from "../tree.js";
import { inContext } from "./context.js";

const TREES = "Trees";

function createFeedback(root) {
  /** @type {import("payloads").Feedback} */
  let data;
  let [known, drawn, current, mode, marks] = ["", "", 0, "", new Map()];
  const [heading, bar] = [el("div.heading"), el("div.bar")];
  const page = el("div.reading", { tabindex: 0, role: "group", "aria-label": "The document" });
  const list = el("div.pane.mistakes", { tabindex: 0, role: "group", "aria-label": "The mistakes. Use the arrow keys" });
  // Off at first, since the class may be watching.
  const naming = el("input", { type: "checkbox", onchange: () => list.classList.toggle("named", naming.checked) });
  fill(root, el("div.exercise", {}, heading, el("div.halves", {}, el("div.pane.figure", {}, bar, page), list)));

  const sheet = () => data.items[current]?.sheet ?? Object.keys(data.sheets)[0];
  const sides = () => data.sheets[sheet()] ?? [];
  const modes = () => [...(data.trees ? [TREES] : []), ...sides().map((side) => side.title)];

  /** @param {import("payloads").FeedbackSide} side */
  function tree({ title, nodes, links }) {
    const row = (id, link) => {
      const node = nodes.find((each) => each.id === id);
      const drawnRow = el("div.node", {}, link && el("span.quiet", {}, link.kind), hopperLabel({ ...node, mentions: [] }));
      for (const mark of node.marks) marks.set(mark, [...(marks.get(mark) ?? []), drawnRow.lastChild]);
      return drawnRow;
    };
    return el("div", {}, el("h3", {}, title), links.length ? drawTree(nodes.map(({ id }) => id), links, row) : el("p.quiet", {}, "No links."));
  }

  function drawPage() {
    const side = sides().find(({ title }) => title === mode);
    const body = el(side ? "div" : "div.trees");
    marks = new Map();
    if (side) {
      const text = drawText(body, side.blocks, () => {});
      text.paint((id) => ({ number: side.numbers[id], title: side.labels[id] }));
      ({ marks } = text);
      data.items.forEach((item, index) => {
        for (const node of item.sheet === sheet() ? item.marks.flatMap((mark) => marks.get(mark) ?? []) : []) {
          node.dataset.mistake = "";
          node.onclick = () => choose(index);
        }
      });
    } else fill(body, sides().map(tree));
    fill(page, body);
  }

  function draw() {
    mode = modes().includes(mode) ? mode : modes()[0];
    if (drawn !== (drawn = JSON.stringify([sheet(), mode]))) drawPage();
    const button = (name) => el("button", { "aria-pressed": String(name === mode), onclick: () => show(name) }, name);
    refill(bar, el("span.legend", {}, sheet()), modes().length > 1 && el("span.tools", {}, modes().map(button), el("kbd", { title: "This key shows the next" }, "g")));
    const places = (data.items[current]?.marks ?? []).flatMap((mark) => marks.get(mark) ?? []);
    for (const node of page.querySelectorAll("[data-current]")) delete node.dataset.current;
    for (const node of places) node.dataset.current = "";
    reveal(page, places);
    [...list.querySelectorAll("button")].forEach((row, index) => row.setAttribute("aria-current", String(index === current)));
    reveal(list, [list.querySelector("[aria-current=true]")], 6);
  }

  function show(name) {
    mode = name;
    draw();
  }

  function choose(index) {
    current = Math.max(0, Math.min(index, data.items.length - 1));
    if (list.matches(":focus-within")) list.querySelectorAll("button")[current]?.focus({ preventScroll: true });
    draw();
  }

  /** @param {import("payloads").FeedbackItem} item */
  function row({ fault, what, why, contexts, students }, index) {
    return el("button.mistake", { onclick: () => choose(index) },
      el("span.line", {}, el("b.what", {}, what), el("span.wrong", {}, fault, data.of > 0 && ` · ${students.length} of ${data.of}`)),
      contexts.map((context) => inContext(context)),
      el("span.why", {}, why),
      data.of > 0 && el("span.quiet.who.names", {}, students.join(", ")));
  }

  const stopListening = listenForKeys(root, (key) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (by) choose(current + by);
    else if (key === "g") show(modes()[(modes().indexOf(mode) + 1) % modes().length]);
    return Boolean(by) || key === "g";
  });

  return {
    update(latest) {
      if (known !== (known = JSON.stringify(latest))) {
        [data, current, drawn] = [latest, 0, ""];
        const count = data.items.length;
        fill(heading, el("b.mark", {}, data.heading), el("span.quiet", {}, data.caption),
          data.of > 0 && el("label", {}, naming, " Show who made them"),
          count > 0 && el("span.count", {}, plural(count, "mistake"), " ", el("kbd", {}, "↑"), " ", el("kbd", {}, "↓")));
        fill(list, count ? data.items.map(row) : el("p.right", {}, el("b", {}, "✓ No mistakes.")));
        draw();
      }
      fillWindow(root);
    },
    destroy: stopListening,
  };
}

export default (component) => mountOnce(component, createFeedback);
