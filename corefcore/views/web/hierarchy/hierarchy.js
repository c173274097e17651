// The Hierarchy screen: a tree of hoppers, and a card for what is selected in it.
import { checkList, linkHeading, mentionChip, term } from "../cards.js";
import { el, fill, fillWindow, hopperColour, mountOnce, plural } from "../dom.js";
import { createReporter } from "../place.js";
import { drawTree, hopperLabel } from "../tree.js";

const STATUS = {
  correct: { mark: "✓", colour: "right", words: "gold has this link" },
  spurious: { mark: "✗", colour: "wrong", words: "gold has no such link" },
  reversed: { mark: "⇅", colour: "warn", words: "gold has it the other way round" },
  missing: { mark: "?", colour: "quiet", words: "gold has this link, and it was not made" },
  outside: { mark: "–", colour: "quiet", words: "gold does not annotate it" },
};

function scoreTable({ scores, glossary }, caption) {
  const figure = ({ name, f, help }) => el("td", { title: help, "data-metric": name }, f === null ? el("span.quiet", {}, "undefined") : f.toFixed(1));
  return [
    el("table", {},
      el("tr", {}, el("th.quiet", {}, caption), scores.subevent.map(({ name }) => el("th", {}, term(glossary, name)))),
      ["subevent", "member"].map((kind) => el("tr", { "data-kind": kind }, el("th", {}, term(glossary, kind, `${kind} links`)), scores[kind].map(figure)))),
    el("p.quiet", {}, "They rest on ", scores.full.map(({ name, f, help }, index) =>
      [index > 0 && " and ", el("span.term", { title: help }, name === "AVG" ? "coreference AVG" : "mention F1"), " ", el("b", {}, f?.toFixed(1) ?? "undefined")])),
  ];
}

// `selection` is one mention (its hopper) or two (the link between theirs, parent first).
function hierarchyCard(view, selection, select) {
  const hoppers = selection.map((id) => view.hopperOf.get(id));
  const chip = (id) => {
    const { mentions: [first], number } = view.hopperOf.get(id);
    return mentionChip(first, number, (event) => {
      event.stopPropagation();
      select([id]);
    });
  };
  const heading = (link) => linkHeading({ kind: link.kind, mention: link.child, antecedent: link.parent }, chip);
  const mark = (link) => link.status && el(`span.mark.${STATUS[link.status].colour}`, { title: link.status }, STATUS[link.status].mark);
  const list = (links) => el("ul.links", {}, links.map((link) =>
    el("li", { onclick: () => select([link.parent, link.child]), title: "Show this link's evidence" }, mark(link), heading(link))));
  const sentences = (shown, first = []) => {
    const mentions = shown.flatMap((hopper) => hopper.mentions);
    const numbers = [...new Set([...first, ...mentions.map(({ sentence }) => sentence).sort((a, b) => a - b)])];
    const draw = ({ text, mentions: here }) => {
      const owner = shown.find((hopper) => hopper.mentions.some(({ id }) => here?.includes(id)));
      return owner ? el("mark", { style: owner.number && `--hopper:${hopperColour(owner.number)}` }, text) : text;
    };
    return numbers.map((number) => el("p.sentence", {}, el("small.quiet", {}, `s${number}`), el("span", {}, view.sentences[number]?.map(draw))));
  };

  if (!hoppers.length) {
    const count = (status) => view.links.filter((link) => link.status === status).length;
    return [
      el("h3", {}, plural(view.links.length - count("missing"), "link"), el("span.aside", {}, Object.keys(STATUS).filter(count).map((status) =>
        el(`span.tally.${STATUS[status].colour}`, { title: STATUS[status].words }, `${STATUS[status].mark} ${count(status)} ${status}`)))),
      el("p.quiet", {}, view.links.length ? "Click a hopper or an arrow to see its sentences and evidence." :
        "No event here is part of another, or one of a collection. Shift-click two hoppers to link them."),
      list(view.links),
    ];
  }
  const touching = view.links.filter((link) => hoppers.every(({ id }) => id === link.parent || id === link.child));
  if (hoppers.length === 1) {
    const [{ id, mentions, ghost }] = hoppers;
    return [
      el("h3", {}, chip(id), el("span.label", { title: view.glossary.subtype }, mentions[0].subtype), el("span.aside", {}, plural(mentions.length, "mention"))),
      ghost && el("p.quiet", {}, "Only gold has this hopper."),
      list(touching),
      sentences(hoppers),
    ];
  }
  const explain = (link) => [
    el("h3", {}, heading(link)),
    link.status && el("p.verdict", {}, el(`b.${STATUS[link.status].colour}`, {}, `${STATUS[link.status].mark} ${link.status}`), `: ${STATUS[link.status].words}.`),
    link.evidence && [el("p", {}, "Found by ", el("b.term", { title: link.evidence.description }, link.evidence.pass)), checkList(link.evidence.checks)],
  ];
  return [
    touching.length ? touching.map(explain) : [el("h3", {}, chip(hoppers[0].id), "and", chip(hoppers[1].id)), el("p.quiet", {}, "No link joins them.")],
    sentences(hoppers, touching.flatMap((link) => link.evidence?.sentences ?? [])),
  ];
}

export default (first) => mountOnce(first, (root) => {
  const reporter = createReporter(root);
  let view, component, moves, selection = [];
  const [outline, scores] = [el("div.outline"), el("div.pane.totals", { "data-part": "scores" })];
  const card = el("div.pane.card", { "data-part": "evidence", "aria-live": "polite" });
  const toggle = (label, title, checked) => el("label", { title }, el("input", { type: "checkbox", checked, onchange: draw }), label);
  const unlinked = toggle("Unlinked hoppers", "Also show hoppers with no subevent or member link", false);
  const missing = toggle("Missing links", "Also show the links that only gold has", true);
  fill(root, el("div.hierarchy", {},
    el("div.pane.figure", {}, el("div.bar", {}, missing, unlinked), outline),
    el("div.side", {}, scores, card)));

  function select(ids) {
    selection = ids;
    draw();
    card.scrollTop = 0;
    reporter.report(component, { selection }, true);
  }

  function draw() {
    const links = view.links.filter((link) => link.status !== "missing" || missing.control.checked);
    const linked = new Set(links.flatMap((link) => [link.parent, link.child]));
    const chosen = selection.map((id) => view.hopperOf.get(id).id);
    const wanted = ({ id, ghost }) => linked.has(id) || chosen.includes(id) || (!ghost && (unlinked.control.checked || !view.links.length));
    fill(outline, drawTree(view.hoppers.filter(wanted).map(({ id }) => id), links, (id, link) => el(chosen.includes(id) ? "div.node.selected" : "div.node",
      { onclick: (event) => select(event.shiftKey && chosen.length && chosen[0] !== id ? [chosen[0], id] : link ? [link.parent, id] : [id]) },
      hopperLabel(view.hopperOf.get(id)), el("span.quiet", {}, link?.kind), link?.status && el(`b.${STATUS[link.status].colour}`, {}, STATUS[link.status].mark))));
    missing.hidden = !view.links.some((link) => link.status === "missing");
    fill(scores, view.scores ? scoreTable(view, component.data.caption) : el("p.quiet", {}, component.data.caption));
    fill(card, hierarchyCard({ ...view, links }, selection, select));
  }

  return {
    update(data, latest) {
      component = latest;
      if (data.view.id !== view?.id || data.place.moves !== moves) {
        const hopperOf = new Map(data.view.hoppers.flatMap((hopper) => hopper.mentions.map(({ id }) => [id, hopper])));
        view = { ...data.view, hopperOf };
        moves = data.place.moves;
        const known = data.place.selection.filter((id) => hopperOf.has(id));
        selection = [...new Map(known.map((id) => [hopperOf.get(id), id])).values()].slice(0, 2);
      }
      draw();
      fillWindow(root);
    },
    destroy: reporter.destroy,
  };
});
