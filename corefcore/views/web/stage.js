// The text and the graph, kept in step. The stepper and the guided walk both stand on it.
import { el, fill, reveal } from "./dom.js";
import { createGraph } from "./graph.js";
import { createReading } from "./reading.js";
import { argumentsAt, describeMention, MARKS } from "./run.js";
import { drawTree, hopperLabel } from "./tree.js";

/** @param {import("./run.js").Run} run `onMention(id, event)`, `onStep(step)` and `onBlank()` hear clicks in either half. */
export function createStage(run, { onMention, onStep, onBlank, onLabels }) {
  const canvas = el("div.canvas", { role: "img", "aria-label": "Graph of the links so far" });
  const outline = el("div.outline", { tabindex: 0, role: "group", "aria-label": "The hierarchy so far" });
  const reading = createReading(run.blocks, run.mention, { onMention, onLabels });
  const { text, node: page } = reading;
  const graph = createGraph(canvas, { onNode: onMention, onBlank, onEdge: (id) => Number(id) && onStep(Number(id)) });

  function markArguments(state, id) {
    for (const node of page.querySelectorAll("[data-role]")) delete node.dataset.role;
    for (const node of page.querySelectorAll(".argument")) node.classList.remove("argument", "inherited");
    const marked = new Set();
    for (const { mark, role, source } of id ? argumentsAt(run, state, id) : []) {
      const nodes = (text.marks.get(mark) ?? []).filter((node) => !marked.has(node) && marked.add(node));
      for (const node of nodes) node.classList.add("argument", ...(source === id ? [] : ["inherited"]));
      if (nodes.length) nodes[0].dataset.role = role;
    }
  }

  function showTree({ state, links, selection }) {
    const node = (id) => state.hopper.get(id)[0];
    const made = run.decisions.slice(0, state.step).filter(({ kind }) => kind !== "coreference").map((each) => ({ ...each, parent: each.antecedent, child: each.mention }));
    const all = [...run.startLinks, ...made].map((link) => ({ ...link, parent: node(link.parent), child: node(link.child) }));
    const ids = run.mentions.map(({ id }) => id).filter((id) => all.some(({ parent, child }) => id === parent || id === child));
    fill(outline, drawTree(ids, all, (id, link) => el("div.node", {
      class: ["node", selection.map(node).includes(id) && "selected", link && links.some(({ step }) => step === link.step) && "current"].filter(Boolean).join(" "),
      onclick: (event) => (link?.step ? onStep(link.step) : onMention(id, event)),
    }, hopperLabel({ mentions: state.hopper.get(id).map((each) => run.mention.get(each)), number: state.number.get(id) }),
    el("span.quiet", {}, link?.kind), link?.gold && el(`b.${link.gold.verdict}`, {}, MARKS[link.gold.verdict]))));
    const current = outline.querySelector(".current");
    reveal(outline, [current?.parentElement.parentElement.previousElementSibling, current]);
  }

  function showGraph({ state, links, selection: selected, singletons, spoilers = true }) {
    const bold = new Set(links.map((link) => String(link.step)));
    const ends = links.flatMap((link) => [link.mention, link.antecedent]);
    const made = (edge) => !(Number(edge.id) > state.step);
    const linked = new Set(run.hopperGraph.edges.filter(made).flatMap((/** @type {any} */ edge) => [edge.from, edge.to]));
    graph.show({
      graph: run.hopperGraph,
      focus: selected.length ? selected : links.length === 1 ? ends : [],
      nodeLook: ({ id, loose }) => ({
        number: state.number.get(id),
        selected: selected.includes(id),
        bold: ends.includes(id),
        quiet: !linked.has(id) && !selected.includes(id),
        hidden: !linked.has(id) && !selected.includes(id) && (!spoilers || (loose && !singletons)),
      }),
      edgeLook: (edge) => {
        const decision = run.decisions[Number(edge.id) - 1];
        const verdict = decision?.gold?.verdict;
        return {
          hidden: !made(edge),
          bold: bold.has(edge.id),
          colour: verdict === "wrong" || bold.has(edge.id) ? verdict : undefined,
          label: [decision ? decision.pass + 1 : "given", MARKS[verdict]].filter(Boolean).join(" "),
        };
      },
    });
  }

  return {
    reading,
    canvas,
    outline,
    fit: graph.fit,
    // {state, links: decisions to stand out, selection, tree, singletons, classes(id),
    //  showArguments, alsoMark: ids, spoilers: whether the graph may hint at links to come}
    show(view) {
      const { state, links, selection, classes = () => [] } = view;
      const linking = new Set(links.flatMap((link) => [link.mention, link.antecedent]));
      const kin = new Set(selection.length === 1 ? state.hopper.get(selection[0]) : []);
      const ends = links.length === 1 ? [links[0].antecedent, links[0].mention] : [];
      reading.show({
        look: (id) => ({
          number: state.number.get(id),
          selected: selection.includes(id),
          classes: [linking.has(id) && "linking", kin.has(id) && "kin", ...classes(id)],
          title: describeMention(run.mention.get(id)),
        }),
        arrows: links.map(({ mention, antecedent, gold }) => ({ from: mention, to: antecedent, look: gold?.verdict })),
        focus: selection.length ? selection : ends,
        ticks: [...linking, ...kin, ...selection, ...(view.alsoMark ?? [])],
      });
      markArguments(state, selection.length === 1 && view.showArguments !== false && selection[0]);
      [canvas.hidden, outline.hidden] = [view.tree, !view.tree];
      (view.tree ? showTree : showGraph)(view.spoilers === false ? { ...view, selection: [] } : view);
    },
    destroy() {
      reading.destroy();
      graph.destroy();
    },
  };
}
