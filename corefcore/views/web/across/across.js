// The Across screen. The server decides what is shown; keys pressed meanwhile wait their turn.
import { el, fill, fillWindow, listenForKeys, mountOnce, picker, refill, reveal } from "../dom.js";
import { scoreStrip } from "../scores.js";
import { candidateRows, eventHead, eventRows, hopperCards, same, verdicts } from "./panes.js";

const PATIENCE_MS = 10000;
const MOVES = { ArrowDown: { events: 1 }, ArrowUp: { events: -1 }, PageDown: { events: 10 }, PageUp: { events: -10 }, ArrowRight: { hoppers: 1 }, ArrowLeft: { hoppers: -1 } };

function createAcross(root) {
  /** @type {import("payloads").AcrossView} */
  let view;
  let data, component, pending, asking;
  let [waiting, marked] = [[], []];

  const [stages, scores, rows, head, hoppers] = [el("div.stages", { role: "group", "aria-label": "Passes" }), el("div"), el("div.rows", { tabindex: 0 }), el("div"), el("div.rows", { tabindex: 0 })];
  const [options, buttons, sideHead, side, status] = [el("div.line.small"), el("div.actions"), el("h3"), el("div.rows", { tabindex: 0 }), el("div.status.small", { role: "status" })];
  const search = field("Search the events", (words) => set({ search: words }), true);
  const find = field("Find another event", (words) => set({ find: words }), true);
  const name = field("Name of this event", (words) => send({ type: "Name", name: words }));
  [search.placeholder, find.placeholder, name.hidden] = ["Search   /", "Find another event   f", true];
  name.addEventListener("blur", () => (name.hidden = true));
  fill(root, el("div.across", {}, el("div.top", {}, stages, scores), el("div.panes", {},
    el("div.pane.column", { "data-part": "events" }, search, options, rows),
    el("div.pane.column.card", { "data-part": "event" }, head, name, hoppers, buttons, status),
    el("div.pane.column.card", { "data-part": "candidates" }, sideHead, find, side))));

  /** Enter takes the words and hands the keys back to the screen. A `live` one takes them as typed. */
  function field(label, take, live = false) {
    let timer;
    const input = el("input", { type: "text", "aria-label": label, maxlength: 120 });
    const submit = () => (clearTimeout(timer), ((words) => inTurn(() => take(words)))(input.value));
    input.addEventListener("input", () => live && (clearTimeout(timer), (timer = setTimeout(submit, 250))));
    input.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      if (event.key === "Escape") input.value = "";
      if (event.key === "Enter" || live) submit();
      input.blur();
    });
    return input;
  }

  function inTurn(task) {
    if (pending) waiting.push(task);
    else task();
  }

  function send(request) {
    if (pending) return;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    pending = { id, timer: setTimeout(() => fill(status, el("b.wrong", {}, "The server does not answer. Reload to see where things stand.")), PATIENCE_MS) };
    [asking, root.dataset.state] = [false, "saving"];
    component.setTriggerValue("request", { id, seen: data.version, hopper: view.hopper, request });
  }

  const set = (parameters) => send({ type: "Set", parameters });
  const goTo = (stage) => stage >= 0 && stage < view.stages.length && set({ stage: stage < view.stages.length - 1 ? String(stage) : "" });
  const isMarked = (place) => marked.some((each) => same(each, place));
  const explains = () => view.stages.length > 1;
  const ask = (row) => send({ type: "Ask", target: row.place });
  const pick = (row) => (asking ? ask(row) : send({ type: "Attach", target: row.place, whole: Boolean(data.query.merge) }));

  function mark(place) {
    marked = isMarked(place) ? marked.filter((each) => !same(each, place)) : [...marked, place];
    draw();
  }

  function rename() {
    [name.hidden, name.value] = [false, view.event.name];
    name.select();
    name.focus();
  }

  /** What can be done now. The buttons and the keys both come from this list. */
  function actions() {
    const [several, edits] = [view.event?.hoppers.length > 1, view.event && view.stage === view.stages.length - 1];
    return [
      edits && { key: "y", label: "Accept", title: "Keep this event as it is, and go to the next", run: () => send({ type: "Accept" }) },
      edits && several && !marked.length && { key: "d", label: "Detach", title: "Take this hopper out of the event", run: () => send({ type: "Split", hoppers: [view.hopper] }) },
      edits && several && { key: "x", label: "Mark", title: "Mark hoppers to split off together. Or shift-click them", run: () => mark(view.hopper) },
      edits && marked.length > 0 && { key: "s", label: `Split off ${marked.length}`, run: () => send({ type: "Split", hoppers: marked }) },
      edits && { key: "m", label: "Merge…", title: "Join this whole event to another", run: () => set({ merge: data.query.merge ? "" : "on" }) },
      edits && { key: "n", label: "Name", run: rename },
      view.event && explains() && { key: "w", label: "Why not…", title: "Then the number of another event", run: () => ((asking = !asking), draw()) },
      view.event && { key: "o", label: "Open", title: "Show this hopper in Correct", run: () => component.setTriggerValue("open", true) },
      data.undo && { key: "u", label: "Undo", title: data.undo, run: () => send({ type: "Travel", action: "undo" }) },
      data.redo && { key: "U", label: "Redo", title: data.redo, run: () => send({ type: "Travel", action: "redo" }) },
    ].filter(Boolean);
  }

  function cancel() {
    [marked, asking] = [[], false];
    set({ merge: "", find: "" });
  }

  function press(key) {
    const candidate = view.candidates[Number(key) - 1];
    if (key in MOVES) send({ type: "Move", ...MOVES[key] });
    else if (candidate) view.why_not ? ask(candidate) : pick(candidate);
    else if (key === "[" || key === "]") goTo(view.stage + (key === "[" ? -1 : 1));
    else if (key === "Escape") cancel();
    else actions().find((action) => action.key === key)?.run();
  }

  function drawSide() {
    const title = view.why_not ? "Why not?" : asking ? "Why not with…" : data.query.merge ? "Merge this event into…" : "Attach this hopper to…";
    refill(sideHead, title, (view.why_not || asking || data.query.merge) && el("span.aside", {}, el("button", { onclick: cancel }, el("kbd", {}, "Esc"), " Back")));
    find.hidden = Boolean(view.why_not) || !view.event;
    refill(side, view.why_not ? verdicts(view.why_not) : view.event && candidateRows(view.candidates, pick, explains() && ask));
  }

  function draw() {
    const choose = (hopper) => inTurn(() => send({ type: "Choose", hopper }));
    stages.hidden = !explains();
    refill(stages, view.stages.map(([title, help], index) => el(index === view.stage ? "button.primary" : "button",
      { title: `${help} Keys: [ and ]`, "aria-pressed": String(index === view.stage), onclick: () => inTurn(() => goTo(index)) },
      index && index < view.stages.length - 1 ? `${index} ${title}` : title)));
    refill(scores, view.scores ? scoreStrip(view.scores, view.before, view.count, { seen: view.seen }) : el("span.quiet", {}, view.count));
    refill(options, picker("Order", [["", "By size"], ["date", "By date"]], data.query.order ?? "", (order) => inTurn(() => set({ order }))),
      el("label", { title: "Also list the events that only one document tells of" },
        el("input", { type: "checkbox", checked: Boolean(data.query.lone), onchange: ({ target }) => inTurn(() => set({ lone: target.checked ? "on" : "" })) }), " In one document too"));
    fill(rows, eventRows(view, choose));
    fill(head, view.event && eventHead(view.event));
    fill(hoppers, hopperCards(view, isMarked, (place, event) => (event.shiftKey ? mark(place) : choose(place))));
    refill(buttons, actions().map(({ key, label, title, run }) => el("button", { title, onclick: (event) => event.detail < 2 && inTurn(run) }, el("kbd", {}, key), " ", label)));
    const resting = view.stage < view.stages.length - 1 ? view.stages[view.stage][1] : `↑↓ events, ←→ hoppers. ${data.status}`;
    fill(status, data.problem ? el("b.wrong", {}, data.problem) : resting).title = data.problem || resting;
    drawSide();
    for (const pane of [rows, hoppers]) reveal(pane, [pane.querySelector(".current")], 8);
  }

  function writeAddress() {
    const url = new URL(location.href);
    url.search = String(new URLSearchParams(data.query));
    history.replaceState(history.state, "", url);
  }

  const stopListening = listenForKeys(root, (key) => {
    const input = { "/": search, f: find }[key];
    if (input) input.focus();
    else if (key in MOVES || /^([1-9ydxsmnwouU[\]]|Escape)$/.test(key)) inTurn(() => press(key));
    else return false;
    return true;
  });

  return {
    update(latest, current) {
      const stays = latest.version === data?.version && same(latest.view.event?.row.place, view?.event?.row.place);
      [data, view, component, marked] = [latest, latest.view, current, stays ? marked : []];
      if (pending?.id === data.reply) {
        clearTimeout(pending.timer);
        [pending, waiting] = [null, data.problem ? [] : waiting]; // keys typed after a refused edit meant something else
      }
      for (const [input, words] of [[search, data.query.search], [find, data.query.find]]) {
        if (!pending && !waiting.length && !input.matches(":focus")) input.value = words ?? "";
      }
      draw();
      writeAddress();
      fillWindow(root);
      while (!pending && waiting.length) waiting.shift()();
      root.dataset.state = pending ? "saving" : "saved";
    },
    destroy: stopListening,
  };
}

export default (component) => mountOnce(component, createAcross);
