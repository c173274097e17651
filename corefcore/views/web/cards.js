// The pieces that evidence is written with.
import { el, hopperBadge, hopperColour } from "./dom.js";
import { argumentsAt, describeMention, MARKS } from "./run.js";

export function term(glossary, name, shown = name) {
  return el("span.term", { title: glossary[name] }, shown);
}

/** A button, if there is something to do with it. @param {import("payloads").MentionView} mention */
export function mentionChip(mention, number, onclick) {
  const style = number && `--hopper:${hopperColour(number)}`;
  return el(`${onclick ? "button" : "span"}.chip${number ? ".grouped" : ""}`,
    { style, onclick, title: describeMention(mention), "data-chip": mention.id },
    number && hopperBadge(number), el("b", {}, mention.text), el("small", {}, `s${mention.sentence}`));
}

/** @param {import("payloads").CheckView[]} checks */
export function checkList(checks) {
  return el("ul.checks", {}, checks.map(({ passed, condition, evidence, help }) =>
    el("li", { title: help }, el(passed ? "span.right" : "span.wrong", {}, passed ? "✓" : "✗"), 
      el("span", {}, el("b", {}, condition), " ", evidence))));
}

export function goldVerdict({ verdict, reason }) {
  const words = { right: "✓ Right", wrong: "✗ Wrong", outside: "Not scored" }[verdict];
  return el("span.verdict", {}, el(`b.${verdict}`, {}, words), `: ${reason}.`);
}

export function linkHeading(decision, chip) {
  const relation = { coreference: "→", subevent: "is a subevent of", member: "is a member of" }[decision.kind];
  return [chip(decision.mention), el("span.relation", {}, relation), chip(decision.antecedent)];
}

export function argumentTable(run, state, id, chip) {
  const all = argumentsAt(run, state, id);
  const rows = [...new Set(all.map(({ source }) => source))].map((source) => el("tr", {},
    el("th", {}, source === id ? term(run.glossary, "argument", "Its own") : [term(run.glossary, "inherited", "Inherited"), " ", chip(source)]),
    el("td", {}, all.filter((each) => each.source === source).map(({ role, text }) => el("span", {}, el("b", {}, role), " ", text)))));
  return rows.length ? el("table.arguments", {}, rows) : el("p.quiet", {}, "No arguments were found.");
}

export function tally(decisions) {
  const count = (verdict) => decisions.filter((decision) => decision.gold?.verdict === verdict).length;
  return ["right", "wrong"].filter(count).map((verdict) => el(`span.tally.${verdict}`, {}, `${MARKS[verdict]} ${count(verdict)} ${verdict}`));
}
