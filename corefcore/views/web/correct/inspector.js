// The middle pane: whatever is selected, and what can be done with it.
import { el, plural } from "../dom.js";
import { actionButton, hopperMark, hopperRow, keyButton, percent, spanButtons, stray, swatch } from "./buttons.js";
import { chooseNumber, missedAt } from "./commands.js";
import { participantCards } from "./participants.js";

const inUse = (ed, layer) => ed.parts.labels.layers.includes(layer);

function term(ed, name, text = name) {
  return el("span.term", { title: ed.parts.labels.glossary[name] }, text);
}

function mentionLink(ed, id) {
  return actionButton(ed, ".link", {}, () => ed.goTo(id), hopperMark(ed.layer.hopperOf.get(id)), " ", ed.layer.mentions.get(id).text);
}

export function drawInspector(ed) {
  return [ed.fix && ed.data.fix && fixCard(ed, ed.data.fix), cards(ed)];
}

function cards(ed) {
  if (!ed.data.started || ed.restarting) return startCard(ed);
  if (ed.participants) return participantCards(ed);
  if (ed.words.length) return wordsCard(ed);
  if (ed.question()?.choices) return [disputeCard(ed, ed.question()), ed.cursor && mentionCard(ed)];
  if (!ed.cursor) return welcomeCard(ed);
  return [ed.question() && questionCard(ed, ed.question()), mentionCard(ed), inUse(ed, "hoppers") && suggestionCard(ed), hierarchyCard(ed)];
}

function fixCard(ed, { label, needless }) {
  if (!label) return needless && el("p.fix", {}, "Your version does not have this mistake, or lacks a mention that it names.");
  return el("div.fix", {}, el("h3", {}, `${label}?`),
    el("p.line", {}, keyButton(ed, "y", "Yes, fix it", ".primary"), keyButton(ed, "n", "No")),
    !ed.data.started && el("p.quiet.small", {}, "That also starts your version, from the resolver's output."));
}

function startCard(ed) {
  return [
    el("h3", {}, ed.restarting ? "Start over from…" : "Start from…"),
    ed.data.starts.map((start, index) => actionButton(ed, ".row", {}, () => chooseNumber(ed, index),
      el("kbd", {}, index + 1), el("span.body", {}, start.label, el("span.context", {}, start.detail)))),
    ed.restarting ? el("p", {}, keyButton(ed, "Escape", "Keep my work"), " Undo also brings it back.")
      : el("p.quiet", {}, `Edits are saved as you make them, in the layer of “${ed.where.layer}”. Gold is never altered.`),
  ];
}

function welcomeCard(ed) {
  const line = (key, label) => el("p", {}, keyButton(ed, key, label));
  return [
    el("h3", {}, ed.layer.order.length ? "Click a mention" : "No mentions yet"),
    el("p", {}, "Shift-click selects several ", term(ed, "mention", "mentions"), ".",
      inUse(ed, "hoppers") && [" Those with one number and colour form a ", term(ed, "hopper"), "."],
      inUse(ed, "mentions") && [" To add a mention, select its words or press ", el("kbd", {}, "a"), "."]),
    ed.layer.order.length > 0 && line("ArrowRight", "Go through the mentions"),
    ed.data.open > 0 && line("q", ed.data.adjudicating ? "Settle the disagreements" : "Review the least certain links"),
    el("p.line.wrap", {}, keyButton(ed, "?", "See every key"), keyButton(ed, "h", "Guidelines")),
    ed.data.gold && el("p.quiet", {}, "Against gold: ", el("span.differs", {}, "another hopper, span or type"), ", ",
      el("span.lacks", {}, "not in gold"), ", ", el("span.missed", {}, "only in gold"), ".",
      ed.text.marks.has("uncovered") && [" ", el("span", { "data-uncovered": "" }, "Shaded"), " text has no gold, and is not scored."]),
  ];
}

function wordsCard(ed) {
  const gold = missedAt(ed, ed.words);
  return [
    el("h3", {}, `“${ed.words.map(ed.text.spell).join(" ")}”`),
    gold && el("p.quiet", {}, `Gold has “${gold[0]}” here, as ${gold[1]}.`),
    el("p", {}, keyButton(ed, "a", "Add a mention", ".primary")),
    ed.cursor && el("p", {}, keyButton(ed, "e", `Make this the span of ${ed.layer.quote(ed.cursor)}`)),
    el("p.quiet", {}, "Drag over several words, or Ctrl-click to take in a word that stands apart."),
  ];
}

function bothContexts(ed, ids) {
  return ids.toReversed().map((id) => actionButton(ed, ".quote", { title: "Show in the text" }, () => ed.page.show([id]),
    hopperMark(ed.layer.hopperOf.get(id)), " ", ed.layer.context(id, 110)));
}

function questionText(ed, { kind, mentions: [mention, antecedent], question }) {
  if (question) return question;
  const [later, earlier] = [ed.layer.quote(mention), ed.layer.quote(antecedent)];
  return kind === "coreference" ? `Are ${earlier} and ${later} one event?` : `Is ${later} a ${kind} of ${earlier}?`;
}

function questionCard(ed, question) {
  const state = [question.linked ? "Linked now" : "Not linked now", percent(question.chance) && `the model's probability is ${percent(question.chance)}`].filter(Boolean).join("; ");
  return el("div.card.question", {},
    el("h3", {}, questionText(ed, question)),
    bothContexts(ed, question.mentions),
    el("p.line", {}, keyButton(ed, "y", "Yes"), keyButton(ed, "n", "No"), keyButton(ed, "q", "Skip"), keyButton(ed, "Enter", "Show")),
    el("p.quiet.small", {}, `${state}. ${question.reason ?? ""}`));
}

function disputeCard(ed, dispute) {
  return el("div.card.question", {},
    el("h3", {}, dispute.question),
    bothContexts(ed, dispute.mentions),
    dispute.entities?.toReversed().map((id) => el("p.context", {}, ed.layer.wordContext(ed.layer.entities.get(id).words))),
    dispute.choices.map((choice, index) => actionButton(ed, ".row", {}, () => chooseNumber(ed, index), el("kbd", {}, index + 1), choice)),
    el("p.line", {}, keyButton(ed, "q", "Skip"), keyButton(ed, "Enter", "Show")));
}

function mentionCard(ed) {
  const { layer, cursor } = ed;
  const [mention, hopper, selection] = [layer.mentions.get(cursor), layer.hopperOf.get(cursor), ed.selection()];
  const tie = !ed.question() && ed.tie();
  return el("div.card", {},
    el("div.line", {}, el("h3.grow", {}, hopperMark(hopper), " ", mention.text),
      inUse(ed, "mentions") && spanButtons(ed)),
    el("p.line.wrap", {}, inUse(ed, "types") && keyButton(ed, "t", [swatch(layer.typeOf(mention)), mention.subtype]),
      !inUse(ed, "types") && mention.subtype !== "Other.Event" && el("span.quiet", {}, mention.subtype),
      inUse(ed, "realis") && keyButton(ed, "r", mention.realis || "no realis"), stray(mention.strays.length > 0, mention.strays)),
    selection.length > 1 && el("p.selection", {}, `${selection.length} selected: ${selection.map(layer.quote).join(", ")}`),
    mention.note && el("p.note", {}, mention.note),
    mention.arguments.length > 0 && el("p.quiet.small", {}, mention.arguments.map(({ role, text }) => `${role}: ${text}`).join(" · ")),
    goldLine(ed),
    (hopper.ids.length > 1 || hopper.name) && el("p.mates", {}, el("b", {}, hopper.name ?? "Hopper"), " ",
      hopper.ids.map((id) => actionButton(ed, selection.includes(id) ? ".chip.on" : ".chip", { title: "Click to go there; shift-click to select it too" },
        (event) => (event.shiftKey ? ed.extend(id) : ed.goTo(id)), layer.mentions.get(id).text))),
    elsewhereLine(ed, ed.data.elsewhere[hopper.ids[0]]),
    tie && el("p.line.tie", { title: tie.reason },
      el("span.grow", {}, `${tie.answered ? "✓ " : ""}Linked to ${layer.quote(tie.mentions.find((id) => id !== cursor))} ${percent(tie.chance)}`),
      !tie.answered && keyButton(ed, "y", "Accept"), keyButton(ed, "n", "Reject")));
}

/** @param {import("payloads").Elsewhere} [told] */
function elsewhereLine(ed, told) {
  const query = new URLSearchParams({ ...ed.where.settings, doc: ed.where.document, mention: ed.cursor });
  return told && el("p.small.elsewhere", {},
    el("a", { href: `across?${query}`, title: "Follow this event on the Across screen" }, `${told.name || "This event"} is told in ${plural(told.documents, "other document")}`),
    el("span.quiet", {}, `: ${told.examples.map(([id, trigger]) => `“${trigger}” in ${id}`).join(", ")}${told.documents > told.examples.length ? ", …" : ""}`));
}

function goldLine(ed) {
  const { gold, mates } = ed.layer.verdict(ed.cursor);
  if (gold === "agrees") return el("p.right.small", {}, "✓ Gold agrees on this hopper.");
  if (gold === "lacks") {
    const near = missedAt(ed, ed.text.places.get(ed.cursor)?.words ?? []);
    return el("p.wrong.small", {}, near ? `✗ Gold has “${near[0]}” as ${near[1]}.` : "✗ Gold has no such mention.");
  }
  return gold && el("p.small.gold", {}, el("span.wrong", {}, mates.length ? "✗ Gold has it with " : "✗ Gold has it with none of these."),
    mates.map((id) => mentionLink(ed, id)));
}

function hierarchyCard(ed) {
  const { hopperOf } = ed.layer;
  const hopper = hopperOf.get(ed.cursor);
  const touches = (link) => [link.parent, link.child].some((id) => hopperOf.get(id) === hopper);
  const judged = (ed.data.gold?.links ?? []).filter(touches);
  const same = (a, b) => a.kind === b.kind && ["parent", "child"].every((end) => hopperOf.get(a[end]) === hopperOf.get(b[end]));
  const words = (link) => (hopperOf.get(link.child) === hopper
    ? [term(ed, link.kind), " of ", mentionLink(ed, link.parent)] : ["has ", term(ed, link.kind), " ", mentionLink(ed, link.child)]);
  const edit = (label, request) => actionButton(ed, ".tiny", {}, () => ed.send(request), label);
  const lines = [
    ed.data.links.filter(touches).map((link) => {
      const status = judged.find((other) => same(link, other))?.status;
      return el("p.line.small.hierarchy", {}, el("span.grow", {}, words(link)),
        ["spurious", "reversed"].includes(status) && el("span.wrong", { title: "According to gold" }, status === "spurious" ? "✗ not in gold" : "✗ gold has it reversed"),
        edit("Reverse", { op: "reverse", link }), edit("Remove", { op: "unlink", link }));
    }),
    judged.filter((link) => link.status === "missing").map((link) => el("p.line.small", {},
      el("span.grow", {}, el("span.wrong", {}, "✗ Gold: "), words(link)),
      edit("Add", { op: "addLinks", kind: link.kind, target: link.parent, mentions: [link.child] }))),
  ].flat();
  return lines.length > 0 && el("div.card.links", {}, lines);
}

function suggestionCard(ed) {
  const suggestions = ed.layer.suggestions(ed.cursor);
  const alone = ed.selection().length === ed.selectedHoppers().flatMap((hopper) => hopper.ids).length;
  const peek = (hopper) => () => { ed.peeked = hopper; ed.paint(); };
  return el("div.card.suggestions", {},
    el("div.line.quiet.small", {}, el("span.grow", {}, suggestions.length ? "Move to" : "No other hopper has this type."),
      !alone && suggestions.length > 0 && "with Shift: merge the whole hopper"),
    suggestions.map((suggestion, index) => actionButton(ed, ".row", { onmouseenter: peek(suggestion.hopper), onmouseleave: peek(null) },
      (event) => chooseNumber(ed, index, event.shiftKey), el("kbd", {}, index + 1), el("span.body", {}, hopperRow(ed, suggestion)))),
    ed.data.advice_due && el("p.quiet.small", {}, "Asking the resolver for probabilities…"),
    ed.data.advice_problem && el("p.quiet.small", {}, `No probabilities: ${ed.data.advice_problem}`));
}

// A refused or unsaved edit. Nothing else acts until the person has answered.
export function problemCard(ed, waiting) {
  const { title, message, options, ignored } = ed.problem;
  const row = (option, key, label) => el("button.row", { onclick: (event) => event.detail < 2 && ed.answerProblem(option) }, el("kbd", {}, key), label);
  return el("div.card.problem", { role: "alert" },
    el("h3", {}, title), el("p", {}, message),
    options.map((option, index) => row(option, index + 1, option.label)),
    row(null, "Esc", "Leave it as it is"),
    waiting > 0 && el("p.quiet.small", {}, `Typed ahead, and waiting on this edit: ${plural(waiting, "key")}.`),
    ignored > 0 && el("p.warn.small", {}, `Choose one of these first. Keys and clicks that did nothing: ${ignored}.`));
}
