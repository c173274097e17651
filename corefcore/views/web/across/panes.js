// The three panes of the Across screen: the list, one event, and where its hopper could go.
import { checkList } from "../cards.js";
import { el, plural } from "../dom.js";

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {import("payloads").Quote} quote */
export function quoted({ before, trigger, after }) {
  return el("p.quote", {}, before, el("mark", {}, trigger), after);
}

/** @param {import("payloads").EventRow} row */
function heading(row, ...end) {
  return el("span.line", {}, el("b.grow", {}, row.title),
    row.checked && el("span.quiet", { title: "You have corrected or accepted it" }, "checked"),
    row.differs && el("span.wrong", { title: "Gold differs" }, "✗"), end);
}

/** @param {import("payloads").AcrossView} view */
export function eventRows(view, choose) {
  if (!view.rows.length) return el("p.quiet.empty", {}, "No event matches.");
  return view.rows.map((row) => el(`div.row${same(row.place, view.event?.row.place) ? ".current" : ""}`, { onclick: () => choose(row.place) },
    heading(row, el("span.count", { title: plural(row.documents, "document") }, row.documents)),
    el("span.line.quiet.small", {}, el("span.grow", {}, row.about), el("span", {}, row.date))));
}

/** @param {import("payloads").EventCard} event */
export function eventHead({ row, subtype, roles, gold, hidden }) {
  return [
    el("h3", {}, row.title, el("span.aside", {}, [subtype, row.date, plural(row.documents, "document")].filter(Boolean).join(" · "))),
    roles.length > 0 && el("p.roles.small", {}, roles.map(([role, names]) => el("span", {}, el("b", {}, role), "\u00a0", names, " "))),
    gold && el("p.wrong.small", {}, `✗ ${gold}`),
    hidden > 0 && el("p.quiet.small", {}, `${plural(hidden, "more hopper")}: go on with ← and →.`),
  ];
}

/** @param {import("payloads").AcrossView} view */
export function hopperCards(view, isMarked, click) {
  return (view.event?.hoppers ?? []).map((card) => {
    const looks = [same(card.place, view.hopper) && ".current", isMarked(card.place) && ".marked"].filter(Boolean).join("");
    const reasons = card.reasons.map(({ title, checks }) => el("details.small", { onclick: (event) => event.stopPropagation() }, el("summary", {}, title), checkList(checks)));
    return el(`div.row.hopper${looks}`, { onclick: (event) => click(card.place, event) },
      el("span.line.small", {}, el("b", {}, card.place[0]), el("span.quiet.grow", {}, card.date),
        isMarked(card.place) && el("b", {}, "marked"), card.by_person && el("span.quiet", {}, "checked"), card.wrong && el("span.wrong", {}, `✗ ${card.wrong}`)),
      card.quotes.map(quoted), card.more > 0 && el("p.quiet.small", {}, `and ${plural(card.more, "more mention")}`), reasons);
  });
}

/** @param {import("payloads").EventRow[]} candidates */
export function candidateRows(candidates, pick, ask) {
  if (!candidates.length) return el("p.quiet.empty", {}, "No other event matches.");
  return candidates.map((row, index) => el("div.row.candidate", {},
    el("button.pick", { onclick: (event) => event.detail < 2 && pick(row) }, el("kbd", {}, index + 1),
      heading(row, el("span.quiet.small", {}, plural(row.documents, "document")),
        row.chance !== null && el("span", { title: "The learned probability for its likeliest hopper" }, `${Math.round(100 * row.chance)}%`))),
    quoted(row.quote),
    el("span.line.small", {}, el("span.quiet.grow", {}, row.place[0]), ask && el("button.link", { onclick: () => ask(row) }, "Why not?"))));
}

/** @param {import("payloads").WhyNot} whyNot */
export function verdicts({ title, verdicts: each }) {
  const looks = { linked: ["right", "✓"], failed: ["wrong", "✗"], "not tried": ["quiet", "–"] };
  return [el("p", {}, title), each.map(({ title: sieve, outcome, reason, checks }, index) =>
    el("details.verdict.small", { open: index === each.length - 1 },
      el("summary", {}, el("b", {}, sieve), " ", el(`span.${looks[outcome][0]}`, {}, `${looks[outcome][1]} ${outcome}`), `: ${reason}`), checkList(checks)))];
}
