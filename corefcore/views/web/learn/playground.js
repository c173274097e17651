// The metric playground. Mentions move here; the scorer, on the server, does the arithmetic.
import { el, hopperBadge, hopperColour, mountOnce, refill } from "../dom.js";
import { createReporter } from "../place.js";
import { scoreStrip } from "../scores.js";
import { drawWorkings } from "./workings.js";

export default (first) => mountOnce(first, (root) => {
  const reporter = createReporter(root);
  let component, hoppers, held, cells, before;

  function regroup(groups) {
    [hoppers, held] = [groups.filter((group) => group.length), null];
    const boxes = component.data.mentions.map(({ id }) => hoppers.findIndex((group) => group.includes(id))).join("");
    reporter.report({ parameters: { boxes } }, true);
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

    refill(root, el("div.playground", {},
      el("div.row", {}, el("b.term", { title: glossary.gold }, "Gold"), el("div.boxes", {}, gold.map((group) => el("div.box.fixed", {}, group.map(fixed))))),
      el("div.row", {}, el("b", {}, "Yours"), el("div.boxes", {}, [...hoppers, []].map(box))),
      el("div.row", {}, el("span"), el("div.boxes", {},
        el("span.quiet", {}, "Drag a mention to another box, or click it and then the box. Its number is its gold hopper. Or try:"),
        Object.entries(presets).map(([name, groups]) => el("button", { onclick: () => regroup(groups) }, name)))),
      scoreStrip(cells, before, "▲▼ since your last move"),
      drawWorkings(cells, before, workings)));
  }

  return {
    update(data, latest) {
      component = latest;
      if (reporter.follow(component)) hoppers = data.hoppers;
      if (JSON.stringify(data.cells) !== JSON.stringify(cells)) [before, cells] = [cells, data.cells];
      draw();
    },
    destroy: reporter.destroy,
  };
});
