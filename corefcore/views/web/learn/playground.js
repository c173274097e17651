// The metric playground. Mentions move here; the scorer, on the server, does the arithmetic.
import { el, fill, hopperBadge, hopperColour, mountOnce } from "../dom.js";
import { scoreStrip } from "../scores.js";

function fraction(top, bottom) {
  return el("span.fraction", {}, el("span", {}, top), el("span", {}, bottom));
}

function workingLine({ name, meaning, terms, top, bottom }) {
  const rounded = (value) => String(Number(value.toFixed(2)));
  const sum = terms.map(([over, under], index) => [index > 0 && " + ", under === 1 ? String(over) : fraction(String(over), String(under))]);
  return el("div.working", {},
    el("div", {}, el("b", {}, name), el("small.quiet", {}, meaning)),
    el("div.sum", {}, terms.length > 1 && [fraction(sum, String(bottom)), "="], fraction(rounded(top), String(bottom)), "=",
      bottom ? el("b", {}, `${((100 * top) / bottom).toFixed(1)}%`) : el("span.quiet", { title: "There is nothing to count, so the scorer takes 0." }, "undefined")));
}

export default (first) => mountOnce(first, (root) => {
  let component, hoppers, held, cells, before;

  function regroup(groups) {
    [hoppers, held] = [groups.filter((group) => group.length), null];
    component.setStateValue("hoppers", hoppers);
    draw();
  }

  function moveTo(target, id) {
    if (!id) return;
    regroup([...hoppers, []].map((group, index) => [...group.filter((other) => other !== id), ...(index === target ? [id] : [])]));
  }

  function draw() {
    const { mentions, gold, workings, glossary } = component.data;
    const words = new Map(mentions.map(({ id, text }) => [id, text]));
    const face = (id) => {
      const number = gold.findIndex((hopper) => hopper.includes(id)) + 1;
      return [{ style: `--hopper:${hopperColour(number)}` }, hopperBadge(number), words.get(id)];
    };
    const fixed = (id) => el("span.token", ...face(id));
    const movable = (id) => {
      const [attributes, ...content] = face(id);
      return el("button.token", {
        ...attributes,
        draggable: "true",
        "data-token": id,
        "aria-pressed": String(held === id),
        ondragstart: (event) => event.dataTransfer.setData("text/plain", (held = id)),
        onclick(event) {
          event.stopPropagation();
          held = held === id ? null : id;
          draw();
          root.querySelector(`[data-token="${CSS.escape(id)}"]`).focus();
        },
      }, content);
    };
    const box = (group, index) => el(group.length ? "div.box" : "div.box.new", {
      onclick: () => moveTo(index, held),
      ondragover: (event) => event.preventDefault(),
      ondrop: (event) => (event.preventDefault(), moveTo(index, held)),
    }, group.map(movable), !group.length && !held && "a new hopper",
    held && !group.includes(held) && el("button.here", {}, group.length ? "Move here" : "Move to a new hopper"));
    const ids = mentions.map(({ id }) => id);
    const presets = { "As gold": gold, "All apart": ids.map((id) => [id]), "All together": [ids] };
    const metric = ({ name, f, help }) => el("section.pane.metric", { "data-working": name },
      el("h3", { title: help }, name, el("small.quiet", {}, glossary[name]), el("span.total", {}, f?.toFixed(1) ?? "undefined")),
      el(name === "BLANC" ? "div.lines.paired" : "div.lines", {}, workings[name].map(workingLine)));

    fill(root, el("div.playground", {},
      el("div.row", {}, el("b.term", { title: glossary.gold }, "Gold"), el("div.boxes", {}, gold.map((group) => el("div.box.fixed", {}, group.map(fixed))))),
      el("div.row", {}, el("b", {}, "Yours"), el("div.boxes", {}, [...hoppers, []].map(box))),
      el("div.row", {}, el("span"), el("div.boxes", {},
        el("span.quiet", {}, "Drag a mention to another box, or click it and then the box. Its number is its gold hopper. Or try:"),
        Object.entries(presets).map(([name, groups]) => el("button", { onclick: () => regroup(groups) }, name)))),
      scoreStrip(cells, before, "F1, with the change since your last move"),
      el("div.metrics", {}, cells.slice(1).map(metric))));
  }

  return {
    update(data, latest) {
      component = latest;
      hoppers ??= data.hoppers;
      if (JSON.stringify(data.cells) !== JSON.stringify(cells)) [before, cells] = [cells, data.cells];
      draw();
    },
  };
});
