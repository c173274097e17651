// The right pane: the review queue, the hoppers, the history, re-runs and the keys.
import { el, plural } from "../dom.js";
import { actionButton, hopperRow, KEY_CAPS, keyButton, percent } from "./buttons.js";
import { COMMANDS } from "./commands.js";

const LISTS = {
  review: { title: (ed) => [ed.data.adjudicating ? "Settle" : "Review", ed.data.open], draw: reviewList },
  hoppers: { title: () => ["Hoppers"], draw: hopperList },
  history: { title: () => ["History"], draw: historyList },
  rerun: { title: (ed) => ["Re-run", ed.data.conflicts?.length], draw: rerunList },
  keys: { title: () => ["Keys"], draw: keyList },
};

export function drawTabs(ed) {
  return Object.entries(LISTS).map(([name, list]) => {
    const [title, count] = list.title(ed);
    return actionButton(ed, "", { role: "tab", "aria-selected": String(name === ed.list) }, () => { ed.list = name; },
      title, count > 0 && el("span.count", {}, count));
  });
}

export function drawList(ed) {
  const empty = !ed.data.started && ["review", "hoppers", "rerun"].includes(ed.list);
  return empty ? el("p.quiet", {}, "Choose what to start from first.") : LISTS[ed.list].draw(ed);
}

function reviewList(ed) {
  const { queue, open, adjudicating, adviceDue, done } = ed.data;
  if (!open && adviceDue) return el("p.quiet", {}, "Asking the resolver which links are least certain…");
  if (!open) {
    return [el("p", {}, adjudicating ? "Every disagreement is settled." : "No link is left to review."),
      el("p", {}, done ? keyButton(ed, "]", "Next document") : keyButton(ed, "f", "Mark as done"))];
  }
  const row = (item) => {
    const [later, earlier] = item.mentions.map((id) => ed.layer.mentions.get(id).text);
    const label = item.kind === "coreference" ? `${earlier} ${item.linked ? "=" : "≠"} ${later}` : `${later}, ${item.kind} of ${earlier}`;
    return item.question ?? [el("span.grow", {}, label), el("span.quiet.small", {}, !item.linked && "near miss"), el("span.chance", {}, percent(item.chance))];
  };
  return [
    el("p.line.small", {}, keyButton(ed, "q", "Next"), el("span.quiet", {}, adjudicating ? "Mentions, then hoppers, then links." : "Likeliest mistakes first; hierarchy last.")),
    queue.map((item, index) => actionButton(ed, index === ed.reviewing ? ".row.on" : ".row", { title: item.reason }, () => ed.review(index, true), row(item))),
    open > queue.length && el("p.quiet.small", {}, `and ${open - queue.length} more`),
  ];
}

function hopperList(ed) {
  const listed = ed.layer.hoppers.filter((hopper) => hopper.number || hopper.name);
  const noted = ed.layer.order.filter((id) => ed.layer.mentions.get(id).note);
  const choose = (id) => (ed.prompt?.pick ? ed.prompt.pick(id) : ed.goTo(id));
  return [
    listed.map((hopper) => actionButton(ed, hopper.ids.includes(ed.cursor) ? ".row.on" : ".row", {}, () => choose(hopper.ids[0]),
      el("span.body", {}, hopperRow(ed, { hopper, id: hopper.ids[0] })))),
    el("p.quiet.small", {}, `${plural(ed.layer.order.length, "mention")}; ${plural(ed.layer.hoppers.length - listed.length, "unnamed singleton")}.`),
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
      lines.length < ed.data.revision && actionButton(ed, "", {}, () => ed.send({ op: "history" }), "Show older"),
      ed.data.started ? actionButton(ed, "", {}, () => { ed.restarting = true; }, "Start over…") : el("span.quiet", {}, "Not started.")),
  ];
}

function rerunList(ed) {
  const visit = ({ mentions }) => {
    const present = mentions.filter((id) => ed.layer.mentions.has(id));
    ed.select(present);
    ed.page.show(present);
  };
  return [
    el("p.small", {}, "Choose other sieves or another model in the toolbar, then re-run. Your corrections stay; links that you never touched may change."),
    el("p", {}, actionButton(ed, "", {}, () => ed.send({ op: "rerun" }), "Re-run the resolver")),
    ed.data.conflicts.length > 0 && el("h3", {}, "Conflicts at the last re-run"),
    ed.data.conflicts.map((conflict) => actionButton(ed, ".row.conflict", {}, () => visit(conflict), conflict.message)),
  ];
}

function keyList() {
  const rows = COMMANDS.filter((command) => command.help).map(({ keys, caps, help }) =>
    el("tr", {}, el("td", {}, (caps ?? keys).map((key) => [el("kbd", {}, KEY_CAPS[key] ?? key), " "])), el("td", {}, help)));
  return el("table.keys", {}, rows);
}
