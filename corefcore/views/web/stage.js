// The text and the graph, kept in step. The stepper and the guided walk both stand on it.
import { el, fill, reveal } from "./dom.js";
import { createGraph } from "./graph.js";
import { argumentsAt, describeMention, MARKS, passLabel } from "./run.js";
import { drawText } from "./text.js";
import { drawTree, hopperLabel } from "./tree.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_ARCS = 4; // more would hide the words
const TEXT_SIZES = [1.4, 1.3, 1.2, 1.13, 1.07]; // rem

// Curves over the text, from each mention to its antecedent.
function drawArcs(layer, text, links) {
  const origin = layer.getBoundingClientRect();
  const anchor = (id) => {
    const box = text.element(id)?.getClientRects()[0];
    return box && { x: box.left + box.width / 2 - origin.left, top: box.top - origin.top, bottom: box.bottom - origin.top };
  };
  fill(layer, (links.length > MOST_ARCS ? [] : links).map(({ mention, antecedent, look }) => {
    const [from, to] = [anchor(mention), anchor(antecedent)];
    if (!from || !to) return null;
    const [level, up] = [Math.abs(from.top - to.top) < 8, from.top > to.top];
    const [start, end] = level ? [from.top, to.top] : up ? [from.top, to.bottom] : [from.bottom, to.top];
    const pull = Math.max(14, Math.abs(start - end) / 2);
    const [leave, arrive] = level ? [-16, -16] : up ? [-pull, pull] : [pull, -pull];
    const tip = Math.sign(arrive) * 7;
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("class", look ?? "");
    path.setAttribute("d", `M${from.x} ${start} C${from.x} ${start + leave} ${to.x} ${end + arrive} ${to.x} ${end}` +
      ` m-4 ${tip} l4 ${-tip} l4 ${tip}`);
    return path;
  }));
}

// The picker that was just used would keep the arrow keys for itself.
function releaseToolbar() {
  /** @type {HTMLElement} */ (document.querySelector(".st-key-toolbar :focus"))?.blur();
}

/** @param {import("./run.js").Run} run `onMention(id, event)`, `onStep(step)` and `onBlank()` hear clicks in either half. */
export function createStage(run, { onMention, onStep, onBlank }) {
  const [page, canvas] = [el("div"), el("div.canvas", { role: "img", "aria-label": "Graph of the links so far" })];
  const outline = el("div.outline");
  const arcs = document.createElementNS(SVG, "svg");
  arcs.classList.add("arcs");
  const textPane = el("div.pane.reading", { "data-part": "text" }, el("div.sheet", {}, page, arcs));
  releaseToolbar();
  page.onmousedown = (event) => event.shiftKey && event.preventDefault(); // it picks a pair, not words
  const text = drawText(page, run.blocks, onMention);
  const graph = createGraph(canvas, { onNode: onMention, onBlank, onEdge: (id) => Number(id) && onStep(Number(id)) });
  let [shownLinks, revealed] = [[], []];
  const resizing = new ResizeObserver(() => {
    // As large as will fit, for the back of the room.
    for (const size of TEXT_SIZES) {
      page.style.fontSize = `${size}rem`;
      if (textPane.scrollHeight <= textPane.clientHeight) break;
    }
    drawArcs(arcs, text, shownLinks);
    reveal(textPane, revealed.map(text.element));
  });
  resizing.observe(textPane, { box: "border-box" });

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
    reveal(outline, [outline.querySelector(".current")]);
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
        const pass = decision && run.passes[decision.pass];
        const name = !pass ? "given" : bold.has(edge.id) && links.length === 1 ? passLabel(pass) : pass.index + 1;
        return {
          hidden: !made(edge),
          bold: bold.has(edge.id),
          colour: verdict === "wrong" || bold.has(edge.id) ? verdict : undefined,
          label: [name, MARKS[verdict]].filter(Boolean).join(" "),
        };
      },
    });
  }

  return {
    textPane,
    canvas,
    outline,
    fit: graph.fit,
    // {state, links: decisions to stand out, selection, tree, singletons, classes(id),
    //  showArguments, alsoReveal: ids, spoilers: whether the graph may hint at links to come}
    show(view) {
      const { state, links, selection, classes = () => [] } = view;
      const ends = new Set(links.flatMap((link) => [link.mention, link.antecedent]));
      const kin = new Set(selection.length === 1 ? state.hopper.get(selection[0]) : []);
      text.paint((id) => ({
        number: state.number.get(id),
        selected: selection.includes(id),
        classes: [ends.has(id) && "linking", kin.has(id) && "kin", ...classes(id)],
        title: describeMention(run.mention.get(id)),
      }));
      markArguments(state, selection.length === 1 && view.showArguments !== false && selection[0]);
      shownLinks = links.map((link) => ({ ...link, look: link.gold?.verdict }));
      drawArcs(arcs, text, shownLinks);
      const focus = selection.length ? selection : links.length ? [links[0].antecedent, links[0].mention] : [];
      revealed = [...(view.alsoReveal ?? []), ...focus];
      reveal(textPane, revealed.map(text.element));
      [canvas.hidden, outline.hidden] = [view.tree, !view.tree];
      (view.tree ? showTree : showGraph)(view.spoilers === false ? { ...view, selection: [] } : view);
    },
    destroy() {
      resizing.disconnect();
      graph.destroy();
    },
  };
}
