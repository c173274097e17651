// The card under the tree: what is selected, why it is linked, and what can be done with it.
import { checkList, term } from "../cards.js";
import { el, picker, plural } from "../dom.js";
import { hopperLabel, hopperWords } from "../tree.js";
import { isMissing, percent, STATUS } from "./forest.js";

/** The second click of a double click would act on a link that nobody has seen yet. */
export function keyButton({ key, label, run, primary = false, title = "" }) {
  return el(primary ? "button.primary" : "button", { title, onclick: (event) => event.detail < 2 && run() }, key && [el("kbd", {}, key), " "], label);
}

/** @param {import("./forest.js").Forest} forest */
export function summaryCard(forest, editable) {
  const count = (status) => forest.links.filter((link) => link.status === status).length;
  const proposed = forest.own.filter((link) => link.proposed).length;
  return [
    el("h3", {}, plural(forest.own.length, "link"), proposed < forest.own.length && `, ${proposed} to review`, el("span.aside", {}, Object.entries(STATUS).map(([status, { mark, look, name }]) =>
      count(status) > 0 && el(`span.tally.${look}`, {}, `${mark} ${count(status)} ${name.toLowerCase()}`)))),
    el("p", {}, "A whole stands above its ", term(forest.glossary, "subevent", "subevents"), " and ", term(forest.glossary, "member", "members"),
      ". Click an event in the text or the tree, or use ", el("kbd", {}, "↑"), " ", el("kbd", {}, "↓"), ".", editable && " Drag one onto another to make it a part of it."),
  ];
}

/** The pickers, the evidence and the buttons all come from this one `link`, or from its absence.
 * @param {import("./forest.js").Forest} forest */
export function linkCard(forest, { child, parent, kind, link }, { onKind, onParent }) {
  const others = forest.hoppers.filter((hopper) => hopper !== child && (!hopper.ghost || hopper === parent));
  const parents = others.map((hopper) => /** @type {[string, string]} */ ([hopper.id, `${hopperWords(hopper)} (sentence ${hopper.mentions[0].sentence})`]));
  const status = STATUS[link?.status];
  const { evidence, confidence } = link ?? {};
  return [
    el("h3", {}, hopperLabel(child), picker("Kind of link", [["subevent", "is a subevent of"], ["member", "is a member of"]], kind, onKind),
      picker("Parent", [["", "nothing"], ...parents], parent?.id ?? "", onParent)),
    status && el("p.verdict", {}, el(`b.${status.look}`, {}, `${status.mark} ${status.name}`), `: ${link.reason}.`),
    (child.ghost || parent?.ghost) && el("p.quiet", {}, "No event here matches the dashed one. Add or regroup its mentions on the Correct screen first."),
    parent && !link && el("p.quiet", {}, "No such link has been made."),
    link && !isMissing(link) && el("p", {}, link.proposed ? "" : "You accepted or made this link. ",
      evidence && ["Found by the pass ", el("b.term", { title: evidence.description }, evidence.title), confidence !== null && `, with confidence ${percent(confidence)}`, "."]),
    evidence && checkList(evidence.checks),
  ];
}
