// The stepping view. A place is {pass, step, selection}: the end of the pass so named, or the
// link made at a step; step 0 is the bare mentions.
import { term } from "../cards.js";
import { el, fill, listenForKeys, picker, refill, reveal } from "../dom.js";
import { describeMention, indexRun, linksOf, passLabel, stateAt } from "../run.js";
import { scoreStrip } from "../scores.js";
import { createStage } from "../stage.js";
import { drawText } from "../text.js";
import { createCards } from "./inspector.js";

/** `onMove(change, urgent)` hears every change of place. `whyNot(pair)` gives the sieves' verdicts, if known.
 * @param {import("payloads").RunView} view */
export function createStepper(root, view, { onMove, whyNot, onSave = null }) {
  const run = indexRun(view);
  const last = run.decisions.length;
  let [pass, step, selection] = [null, 0, []]; // `pass` is set at the end of a whole pass
  let [asking, side] = [false, "graph"];

  const stage = createStage(run, { onMention: pick, onStep: toStep, onBlank: () => select([]), onLabels: (on) => onMove({ parameters: { labels: on ? "on" : "" } }) });
  const [scores, card] = [el("div"), el("div.pane.card", { "data-part": "evidence", "aria-live": "polite", tabindex: 0 })];
  const choices = /** @type {[string, string][]} */ ([["", "a mention"], ...run.mentions.map(({ id, text, sentence }) => [id, `${text} s${sentence}`])]);
  const pickers = ["First mention", "Second mention"].map((name) =>
    picker(name, choices, "", () => select([...new Set(pickers.map(({ value }) => value))].filter(Boolean))));
  const goldPage = el("div.reading.gold", { "data-part": "gold", tabindex: 0 });
  const goldText = run.gold && drawText(goldPage, run.gold.blocks, (id, event) => run.gold.found.has(id) && pick(run.gold.found.get(id), event));

  const button = (label, title, onclick) => el("button", { title, "aria-label": title.split(" (")[0], onclick }, label);
  const transport = [
    button("«", "Previous pass (Shift ←)", () => byPass(-1)),
    button("‹", "Previous link (←)", () => byLink(-1)),
    button("›", "Next link (→)", () => byLink(1)),
    button("»", "Next pass (Shift →)", () => byPass(1)),
  ];
  const pips = run.decisions.map((decision) => el(`span.pip.${decision.gold?.verdict ?? "plain"}`, {
    title: `${run.mention.get(decision.mention).text} → ${run.mention.get(decision.antecedent).text}`,
    onclick: () => toStep(decision.step),
  }));
  const retypings = run.relabellings.map(({ mention, after }) => el("span.pip.made.retyping", {
    title: `“${run.mention.get(mention).text}” is retyped as ${after}`,
    onclick: () => move(() => ([pass, step, selection] = [null, 0, [mention]]), true),
  }));
  const tabs = [null, ...run.passes].map((each) => el(`div.pass.${each?.kind ?? "start"}`, {},
    el("button", { title: each ? `${each.title}: ${each.description}` : "The mentions, before any sieve (0)", onclick: () => toPass(each) },
      each ? passLabel(each) : "Mentions"),
    el("div.pips", { style: `--links:${(each ? each.last - each.first : retypings.length) || 1}` }, each ? pips.slice(each.first, each.last) : retypings)));
  const sides = ["graph", "gold"].map((name) => el("button", { onclick: () => {
    side = name;
    onMove({ parameters: { side: name === "gold" ? name : "" } });
    draw();
  } }, name === "gold" ? "Gold" : "Hoppers"));
  const singletonsBox = el("input", { type: "checkbox", onchange: () => {
    onMove({ parameters: { singletons: singletonsBox.checked ? "on" : "off" } });
    draw();
  } });
  const graphTools = el("span.tools", {},
    el("label", { title: run.glossary.singleton }, singletonsBox, "Singletons"),
    el("button", { onclick: stage.fit, title: "Show the whole graph" }, "Fit"));
  const legend = el("span.legend");

  fill(root, el("div.stepper", {},
    el("div.track", {}, el("div.transport", {}, transport), tabs),
    el("div.strip", {}, scores,
      el("span.pair", { title: "Choose two mentions, to see what each sieve made of them" }, "Why not", pickers[0], "and", pickers[1], "?"),
      onSave && el("button", { onclick: onSave, title: "This step as pictures, a web page or a table" }, "Save…")),
    el("div.halves", {}, stage.reading.node, el("div.beside", {},
      el("div.pane.figure", {}, el("div.bar", {}, el("span.sides", {}, sides[0], run.gold && sides[1]), legend, graphTools), stage.canvas, stage.outline, goldPage),
      card))));

  const currentPass = () => pass ?? run.passes[run.decisions[step - 1]?.pass] ?? null;
  const place = () => ({ pass: pass?.name ?? "", step: pass ? null : step, selection });

  function move(change, urgent = false) {
    change();
    asking = false;
    draw();
    card.scrollTop = 0;
    onMove(place(), urgent);
  }

  function toStep(wanted) {
    move(() => ([pass, step, selection] = [null, Math.max(0, Math.min(last, wanted)), []]));
  }

  function toPass(wanted) {
    move(() => ([pass, step, selection] = [wanted, wanted?.last ?? 0, []]));
  }

  function select(ids) {
    move(() => (selection = ids), true);
  }

  function pick(id, event) {
    if (selection.length === 1 && selection[0] === id) return select([]);
    const second = (asking || event?.shiftKey) && selection.length && selection[0] !== id;
    select(second ? [selection[0], id] : [id]);
  }

  // From the end of a pass, back goes to the link that ended it.
  function byLink(direction) {
    if (direction < 0 || step < last) toStep(pass && direction < 0 ? step : step + direction);
  }

  // From inside a pass, forward goes to that pass's own end.
  function byPass(direction) {
    const index = (currentPass()?.index ?? -1) + (!pass && step && direction > 0 ? 0 : direction);
    if (index < run.passes.length) toPass(run.passes[index] ?? null);
  }

  function byMention(direction) {
    const next = run.mentions[selection.length ? run.order.get(selection.at(-1)) + direction : 0];
    if (next) select([next.id]);
  }

  function drawScores(shown) {
    const [all, kind] = [run.gold?.scores, shown?.kind ?? "coreference"];
    if (!all) return fill(scores, el("span.quiet", {}, "With no ", term(run.glossary, "gold"), " to show, nothing is scored."));
    const [from, to] = !shown ? [0, 0] : pass || !all[step] || !all[step - 1] ? [shown.first, shown.last] : [step - 1, step];
    const change = !shown ? "before any sieve" : pass || to - from > 1 ? "▲▼ change by this pass" : "▲▼ change by this link";
    refill(scores, scoreStrip(all[to][kind], all[from][kind], kind === "coreference" ? change : `${kind} links; ${change}`, { stayOpen: true, seen: run.seen }));
  }

  function draw() {
    const [state, shown] = [stateAt(run, step), currentPass()];
    const links = pass ? linksOf(run, pass) : run.decisions.slice(Math.max(step - 1, 0), step);
    const tree = Boolean(shown) && shown.kind !== "coreference";
    tabs.forEach((tab, index) => {
      tab.firstChild.setAttribute("aria-current", index - 1 === (shown?.index ?? -1) && "step");
      tab.classList.toggle("ahead", index - 1 > (shown?.index ?? -1));
    });
    pips.forEach((pip, index) => {
      pip.classList.toggle("made", index < step);
      pip.classList.toggle("here", !pass && index === step - 1);
    });
    transport[0].disabled = transport[1].disabled = !shown;
    transport[2].disabled = step === last;
    transport[3].disabled = !run.passes.length || pass === run.passes.at(-1);
    sides[0].textContent = tree ? "Hierarchy" : "Hoppers";
    sides.forEach((each, index) => each.setAttribute("aria-pressed", (side === "gold") === Boolean(index)));
    fill(legend, side === "gold" ? "a wavy line marks a missed mention" : tree ? "a whole stands above its parts"
      : ["arrows are numbered by sieve", el("span.extra", {}, "; s4 is sentence 4")]);
    goldPage.hidden = side !== "gold";
    graphTools.hidden = side === "gold" || tree;
    drawScores(shown);
    stage.show({ state, links: selection.length ? [] : links, selection, tree, singletons: singletonsBox.checked });
    if (side === "gold") stage.canvas.hidden = stage.outline.hidden = true;
    if (side === "gold") drawGold(selection.length ? selection : links.length === 1 ? [links[0].antecedent, links[0].mention] : []);

    const named = selection.length || pass ? selection : links.flatMap((link) => [link.mention, link.antecedent]);
    pickers.forEach((each, index) => (each.value = named[index] ?? ""));
    const cards = createCards(run, state, { select, toStep, askWhyNot: () => { asking = !asking; draw(); } });
    if (selection.length === 2) refill(card, cards.pair(selection[0], selection[1], whyNot(selection)));
    else if (selection.length) refill(card, cards.mention(selection[0], asking));
    else refill(card, pass ? cards.pass(pass) : step ? cards.link(links[0]) : cards.mentions());
    card.parentElement.classList.toggle("asking", selection.length === 2 && side !== "gold");
  }

  function drawGold(ids) {
    const twins = ids.map((id) => run.gold.twin.get(id));
    goldText.paint((id) => ({
      number: run.gold.numbers.get(id),
      selected: twins.includes(id),
      classes: [!run.gold.found.has(id) && "missed"],
      title: describeMention(run.gold.mention.get(id)),
    }));
    reveal(goldPage, twins.map(goldText.element));
  }

  // A presenter's clicker sends Page Up and Page Down.
  const stopListening = listenForKeys(root, (key, event) => {
    const direction = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (direction) (event.shiftKey ? byPass : byLink)(direction);
    else if (key === "Home" || key === "0") toPass(null);
    else if (key === "End") toPass(run.sieves.at(-1) ?? null);
    else if (/^[1-9]$/.test(key) && run.passes[key - 1]) toPass(run.passes[key - 1]);
    else if (key === "j" || key === "k") byMention(key === "j" ? 1 : -1);
    else if (key === "Escape") select([]);
    else return false;
    return true;
  });

  return {
    draw,
    /** @param {import("payloads").Place} wanted */
    open(wanted) {
      const { labels, singletons, side: beside } = wanted.parameters;
      stage.reading.showLabels(Boolean(labels));
      singletonsBox.checked = singletons ? singletons === "on" : !run.hopperGraph.edges.length;
      side = run.gold && beside === "gold" ? "gold" : "graph";
      const atLink = Number.isInteger(wanted.step);
      pass = atLink ? null : run.passes.find(({ name }) => name === wanted.pass) ?? run.sieves.at(-1) ?? null;
      step = atLink ? Math.max(0, Math.min(last, wanted.step)) : pass?.last ?? 0;
      selection = [...new Set(wanted.selection)].filter((id) => run.mention.has(id)).slice(0, 2);
      draw();
    },
    destroy() {
      stopListening();
      stage.destroy();
    },
  };
}
