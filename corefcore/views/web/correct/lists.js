// The right pane: the review queue, the hoppers, the history, re-runs and the keys.
import { el, fill, plural } from "../dom.js";
import { actionButton, hopperRow, KEY_CAPS, keyButton, percent, swatch } from "./buttons.js";
import { commandsOf } from "./commands.js";

const groups = (ed) => ed.parts.labels.layers.includes("hoppers");
const LISTS = {
  review: { title: (ed) => [ed.data.adjudicating ? "Settle" : "Review", ed.data.open], draw: reviewList },
  hoppers: { title: (ed) => [groups(ed) ? "Hoppers" : "Events"], draw: hopperList },
  history: { title: () => ["History"], draw: historyList },
  rerun: { title: (ed) => [ed.data.adjudicating ? "Overruled" : "Re-run", ed.data.conflicts?.length], draw: rerunList },
};
const SHEETS = { Keys: keySheet, Guidelines: guidelineSheet };

export function drawTabs(ed) {
  const offered = (name) => !ed.parts.labels.task || ["hoppers", "history"].includes(name);
  return Object.entries(LISTS).filter(([name]) => offered(name)).map(([name, list]) => {
    const [title, count] = list.title(ed);
    return actionButton(ed, "", { role: "tab", "aria-selected": String(name === ed.list), repeats: true }, () => { ed.list = name; },
      title, count > 0 && el("span.count", {}, count));
  });
}

export function showSheet(ed, sheet, name) {
  const close = el("button", { onclick: () => sheet.hidePopover() }, el("kbd", {}, "Esc"), " Close");
  sheet.setAttribute("aria-label", name);
  fill(sheet, el("div.line", {}, el("h3.grow", {}, name), close), SHEETS[name](ed)).showPopover();
  sheet.scrollTop = 0;
  sheet.focus();
}

export function drawList(ed) {
  const empty = !ed.data.started && ["review", "hoppers", "rerun"].includes(ed.list);
  return empty ? el("p.quiet", {}, "Choose what to start from first.") : LISTS[ed.list].draw(ed);
}

function reviewList(ed) {
  const { queue, open, adjudicating, advice_due, done, suggests, changed_sources } = ed.data;
  if (!open && advice_due) return el("p.quiet", {}, "Asking the resolver which links are least certain…");
  const outdated = changed_sources.length > 0 && el("p.warn", {}, `Out of date: the work of ${changed_sources.join(" and ")} changed after settling began. `,
    actionButton(ed, "", {}, () => { ed.restarting = true; }, "Start over…"));
  if (!open) {
    return [outdated || el("p", {}, adjudicating ? "Every disagreement is settled." : suggests ? "No link is left to review." : "The resolver makes no suggestions here."),
      el("p", {}, done ? keyButton(ed, "]", "Next document") : keyButton(ed, "f", "Mark as done"))];
  }
  const row = (item) => {
    if (item.question) return item.question;
    const [later, earlier] = item.mentions.map((id) => ed.layer.mentions.get(id).text);
    const label = item.kind === "coreference" ? `${earlier} and ${later}` : `${later}, ${item.kind} of ${earlier}`;
    const chance = el("span.chance", { title: "The resolver's probability that the link is right" }, percent(item.chance));
    return [el("span.grow", {}, label), el("span.quiet.small", {}, item.linked ? "linked" : "not linked"), chance];
  };
  return [
    outdated,
    el("p.line.small", {}, keyButton(ed, "q", "Next"), el("span.quiet", {}, adjudicating ? "Mentions, then hoppers, then links." : "Likeliest mistakes first.")),
    queue.map((item, index) => actionButton(ed, index === ed.reviewing ? ".row.on" : ".row", { title: item.reason }, () => ed.review(index, true), row(item))),
    open > queue.length && el("p.quiet.small", {}, `and ${open - queue.length} more`),
  ];
}

function hopperList(ed) {
  const listed = ed.layer.hoppers.filter((hopper) => hopper.number || hopper.name || !groups(ed));
  const noted = ed.layer.order.filter((id) => ed.layer.mentions.get(id).note);
  const choose = (id) => (ed.prompt?.pick ? ed.prompt.pick(id) : ed.goTo(id));
  return [
    el("p", {}, keyButton(ed, "/", "Find by typing")),
    listed.map((hopper) => actionButton(ed, hopper.ids.includes(ed.cursor) ? ".row.on" : ".row", {}, () => choose(hopper.ids[0]),
      el("span.body", {}, hopperRow(ed, { hopper, id: hopper.ids[0] })))),
    el("p.quiet.small", {}, plural(ed.layer.order.length, "mention"), groups(ed) && `; ${ed.layer.hoppers.length - listed.length} of them alone.`),
    noted.length > 0 && el("h3", {}, "Notes"),
    noted.map((id) => actionButton(ed, ".row", {}, () => ed.goTo(id), `${ed.layer.quote(id)}: ${ed.layer.mentions.get(id).note}`)),
  ];
}

const HISTORY_TIME = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });

function historyList(ed) {
  const { lines } = ed.data.history;
  return [
    el("ol.history", { reversed: true, start: ed.data.revision }, lines.map(([time, summary]) =>
      el("li", {}, summary, " ", el("span.quiet.small", {}, HISTORY_TIME.format(new Date(time)))))),
    el("p.line", {},
      lines.length < ed.data.revision && actionButton(ed, "", {}, () => ed.send({ op: "olderHistory" }), "Show older"),
      ed.data.started ? !ed.parts.labels.task && actionButton(ed, "", {}, () => { ed.restarting = true; }, "Start over…") : el("span.quiet", {}, "Not started.")),
  ];
}

function rerunList(ed) {
  const visit = ({ mentions }) => {
    const present = mentions.filter((id) => ed.layer.mentions.has(id));
    ed.select(present);
    ed.page.show(present);
  };
  const rerun = (label, find_mentions, title) => actionButton(ed, "", { title }, () => ed.send({ op: "rerun", find_mentions }), label);
  return [
    ed.data.suggests && [
      el("p.small", {}, "Choose other sieves or another model in the toolbar, then re-run. What you corrected, finished or agreed stays; the rest may change."),
      el("p.line.wrap", {}, rerun("Re-run the sieves", false, "Your mentions stay as they are"), rerun("Find mentions again too", true, "Mentions that you never touched may change")),
      ed.data.model && el("p.quiet.small", {}, `This version rests on the model “${ed.data.model}”.`),
    ],
    ed.data.conflicts.length > 0 && el("h3", {}, "What was overruled"),
    ed.data.conflicts.map((conflict) => actionButton(ed, ".row.conflict", {}, () => visit(conflict), conflict.message)),
  ];
}

function keySheet(ed) {
  const row = (keys, help) => el("tr", {}, el("td", {}, keys.map((key) => [el("kbd", {}, KEY_CAPS[key] ?? key), " "])), el("td", {}, help));
  return el("table.keys.short", {},
    commandsOf(ed).filter((command) => command.help).map(({ keys, caps, help }) => row(caps ?? keys, help)),
    ed.parts.labels.types.filter(({ key }) => key).map(({ key, name }) => row([`Alt+${key}`], `Make it ${name}`)));
}

function guidelineSheet(ed) {
  /** @type {import("payloads").Labels} */
  const { guidelines, scheme, types } = ed.parts.labels;
  const prose = el("div.guidelines");
  prose.innerHTML = guidelines; // views/guidelines.py made it, and let no markup of the author's through
  return [prose, el("h3", {}, `Event types${scheme && ` of ${scheme}`}`), el("table.keys", {}, types.map((type) => el("tr", {},
    el("td", {}, swatch(type), type.name),
    el("td", {}, type.description, el("div", {}, el("i", {}, type.examples.join(" · "))), el("div.quiet", {}, type.roles.join(", "))))))];
}
