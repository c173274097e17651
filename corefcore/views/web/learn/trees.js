// The hierarchy playground: two small trees to rearrange. The scorer does the arithmetic.
import { el, mountOnce, picker, refill } from "../dom.js";
import { createReporter } from "../place.js";
import { dragRows, drawTree } from "../tree.js";
import { drawWorkings } from "./workings.js";

const NONE = "-"; // a tree is a string: for each event, its parent's digit or this
const SIDES = { gold: "Gold", yours: "Yours" };

function isWithin(tree, id, ancestor) {
  return id !== NONE && (id === ancestor || isWithin(tree, tree[id], ancestor));
}

export default (first) => mountOnce(first, (root) => {
  const reporter = createReporter(root);
  const panes = Object.keys(SIDES).map((side) => el("div.outline", { "data-side": side }));
  const [presets, figures] = [el("div.boxes"), el("div")];
  let data, trees, cells, before;
  root.classList.add("trees");
  root.append(el("div.forest", {}, Object.values(SIDES).map((title, index) => el("section.pane", {}, el("h3", {}, title), panes[index])), presets), figures);
  for (const pane of panes) dragRows(pane, (row, target) => move(pane.dataset.side, row.dataset.event, target?.dataset.event ?? NONE));

  function set(side, tree) {
    trees[side] = tree;
    reporter.report({ parameters: { [side]: tree } }, true);
    draw();
  }

  function move(side, id, parent) {
    if (isWithin(trees[side], parent, id)) return;
    const focused = root.querySelector("select:focus-visible");
    set(side, [...trees[side]].with(Number(id), parent).join(""));
    if (focused) root.querySelector(`[data-side=${side}] [data-event="${id}"] select`).focus();
  }

  function draw() {
    const ids = data.events.map((_, index) => String(index));
    for (const pane of panes) {
      const [{ side }, tree] = [pane.dataset, trees[pane.dataset.side]];
      const links = ids.filter((id) => tree[id] !== NONE).map((id) => ({ kind: "subevent", parent: tree[id], child: id }));
      const parents = (id) => [[NONE, "nothing"], ...ids.filter((other) => !isWithin(tree, other, id)).map((other) => [other, data.events[other]])];
      pane.replaceChildren(drawTree(ids, links, (id) => el("div.node", { draggable: "true", "data-event": id }, el("span.chip", {}, el("b", {}, data.events[id])),
        el("span.quiet", {}, "part of"), picker(`${SIDES[side]}: ${data.events[id]} is part of`, /** @type {any} */ (parents(id)), tree[id], (parent) => move(side, id, parent)))));
    }
    const tries = { "As gold": trees.gold, "No links": NONE.repeat(ids.length), "All under one": NONE + "0".repeat(ids.length - 1), "One chain": NONE + ids.slice(0, -1).join("") };
    refill(presets, el("span.quiet", {}, "Drag an event onto another, or choose its parent. Or make yours:"),
      Object.entries(tries).map(([name, tree]) => el("button", { onclick: () => set("yours", tree) }, name)));
    figures.replaceChildren(drawWorkings(cells, before, data.workings));
  }

  return {
    update(latest, component) {
      const focused = root.querySelector("select:focus")?.ariaLabel;
      data = latest;
      if (reporter.follow(component)) trees = { ...data.trees };
      if (JSON.stringify(data.cells) !== JSON.stringify(cells)) [before, cells] = [cells, data.cells];
      draw();
      root.querySelector(`select[aria-label="${focused}"]`)?.focus();
    },
    destroy: reporter.destroy,
  };
});
