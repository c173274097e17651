// The Correct screen. `ed` holds the server's last view and the browser's own state.
import { el, fill, plural } from "../dom.js";
import { createChannel } from "./channel.js";
import { drawActions, pressKey } from "./commands.js";
import { drawInspector, problemCard } from "./inspector.js";
import { listenForKeys } from "./keyboard.js";
import { indexLayer, indexText } from "./layer.js";
import { drawList, drawTabs, showSheet } from "./lists.js";
import { createPage, paintPage } from "./page.js";
import { drawScores } from "./scoreboard.js";
import { selectionOf } from "./selection.js";

const SYNC_MS = 100;
const PAUSE_MS = 700; // slow work waits for a pause in the typing
const SLOW_REQUESTS = ["open", "turn", "start", "rerun", "makeFix"];

const notChanged = (cause, dropped) => `Not changed. ${cause}${dropped ? ` Nor did the next ${plural(dropped, "key")} act.` : ""}`;

// `moved()` is called when the editor has left the place that it was opened at.
export function createEditor(moved) {
  const panes = {
    scores: el("div.scoreboard"), alarm: el("div.alarm", { role: "alert" }),
    text: el("div.pane.page", { tabindex: 0, role: "region", "aria-label": "The text" }),
    inspector: el("div.pane.inspector"), tabs: el("div.tabs", { role: "tablist" }), list: el("div.list", { role: "tabpanel", tabindex: 0, "aria-label": "List" }),
    legend: el("div.subtypes"), actions: el("div.actions"), status: el("div.status", { role: "status" }), saved: el("div.saved"),
    sheet: el("div.sheet", { popover: true, tabindex: 0, role: "group" }),
  };
  const root = el("div.root.editor", { tabindex: -1 }, panes.scores, panes.alarm, el("div.document", {}, panes.text, panes.legend), panes.inspector,
    el("div.pane.lists", {}, panes.tabs, panes.list), panes.actions, el("div.footer", {}, panes.status, panes.saved), panes.sheet);

  /** @type {any} */
  const ed = { where: null, data: null, parts: {}, have: {}, list: "review", status: "", prompt: null, problem: null, fix: "" };
  const drawnFrom = new Map();
  const channel = createChannel({ hear, paused: () => Boolean(ed.problem), redraw: draw });
  let syncTimer, scoresBefore, opening = 0;

  const envelope = (request, more) => ({ ...ed.where, request, fix: ed.fix, seen: ed.data?.revision, have: ed.have, ...more });
  const stamp = () => [ed.where.document, ed.data?.revision, ed.cursor, ed.entity, ed.reviewing, ed.words, Boolean(ed.prompt)].join();

  function sync(delay = SYNC_MS) {
    clearTimeout(syncTimer);
    syncTimer = setTimeout(() => ed.where && root.isConnected && !ed.prompt && channel.sync(envelope({ op: "sync" })), delay);
  }

  // A click in the text names what it means, so it may wait its turn within its own document.
  function pointAt(task) {
    const seen = ed.where.document;
    if (ed.problem) ed.ignore(1);
    else channel.enqueue(() => seen === ed.where.document && ed.layer && task());
  }

  Object.assign(ed, selectionOf(ed), {
    press: (key) => pressKey(ed, key),
    send: (request, after) => channel.send(envelope(request), after),
    paint: () => paintPage(ed),
    sheet: (name) => showSheet(ed, panes.sheet, name),
    // A button acts on the state that it was drawn for, or not at all.
    click(task, repeats) {
      const [seen, shown] = [stamp(), ed.where.document];
      if (ed.problem) return ed.ignore(1);
      channel.enqueue(() => (seen === stamp() || (repeats && shown === ed.where.document) ? task() : (ed.status = "The screen had changed, so that click did nothing.")));
    },
    ignore(count) {
      ed.problem.ignored += count;
      draw();
    },
    answerProblem(option) {
      const { after, message } = ed.problem;
      const dropped = option ? 0 : channel.discard();
      ed.status = option ? "" : notChanged(message, dropped);
      ed.problem = null;
      if (option) channel.send(option.body(), after);
      channel.drain();
    },
    dropFix() {
      ed.fix = "";
      moved();
    },
    page: createPage(panes.text, {
      mention: (id, { shiftKey }) => pointAt(() => {
        if (!ed.layer.mentions.has(id)) return;
        if (ed.prompt?.pick) ed.prompt.pick(id);
        else if (shiftKey) ed.extend(id);
        else ed.select([id]);
      }),
      words: (words, extend, dragged) => pointAt(() => {
        const entity = ed.participants && !extend && !dragged && ed.layer.entityAt(words[0], ed.entity);
        if (entity && ed.prompt?.pickEntity) return ed.prompt.pickEntity({ entity });
        ed.prompt = null;
        if (entity) ed.selectEntity(entity);
        else if (ed.data.started && ed.parts.labels.layers.includes("mentions")) ed.chooseWords(extend ? [...ed.words, ...words] : words);
      }),
    }),
  });

  // Whether a part of the screen depends on other values than when it was last drawn.
  function changed(part, ...values) {
    const before = drawnFrom.get(part);
    drawnFrom.set(part, values);
    return values.some((value, index) => value !== before?.[index]);
  }

  function draw() {
    const active = () => /** @type {ShadowRoot} */ (root.getRootNode()).activeElement;
    const focused = root.contains(active());
    const picked = [ed.layer, ed.cursor, [...ed.held].join(), ed.words.join(), ed.reviewing, ed.entity, ed.participants];
    if (changed("inspector", ...(ed.prompt ? [ed.prompt] : picked), ed.restarting, ed.fix, ed.problem, ed.problem?.ignored)) {
      fill(panes.inspector, ed.problem ? problemCard(ed, channel.waiting) : ed.prompt?.node ?? (ed.layer && drawInspector(ed)));
      requestAnimationFrame(() => { panes.inspector.scrollTop = 0; }); // now, it would lay the page out twice
      ed.prompt?.input.focus({ preventScroll: true });
    }
    drawSaved();
    fill(panes.status, ed.status).title = ed.status;
    if (!ed.layer) return;
    if (changed("list", ed.layer, ed.list, ed.reviewing, ed.list === "hoppers" && ed.cursor)) {
      fill(panes.tabs, drawTabs(ed));
      fill(panes.list, drawList(ed));
    }
    if (changed("actions", ed.layer, !ed.cursor, !ed.entity, ed.participants, ed.labelled)) fill(panes.actions, drawActions(ed));
    if (changed("scores", JSON.stringify(ed.data.scores ?? null), ed.parts.labels.task, scoresBefore, ed.participants)) {
      fill(panes.scores, ed.parts.labels.task ? el("b", {}, ed.parts.labels.task) : drawScores(ed.data.scores, scoresBefore, ed.participants));
    }
    if (changed("text", ...picked)) ed.paint();
    if (changed("legend", ed.labelled && ed.layer)) {
      fill(panes.legend, ed.page.label(ed.labelled ? ed.layer.mentions : undefined, (mention) => ed.layer.typeOf(mention)?.colour));
      panes.legend.tabIndex = ed.labelled ? 0 : -1;
    }
    if (focused && !root.contains(active())) root.focus({ preventScroll: true });
    if (ed.data.scores?.waiting) sync();
    else if (ed.data.advice_due) sync(PAUSE_MS);
  }

  function drawSaved() {
    const { pending, waiting } = channel;
    const keys = waiting > 0 ? ` · ${plural(waiting, "key")} waiting` : "";
    const busy = SLOW_REQUESTS.includes(pending?.body.request.op) ? "Working…" : pending?.slow ? "Not saved yet: waiting for the server…" : "Saving…";
    const { started, done, scores } = ed.data ?? {};
    const rest = started ? `${done ? "✓ Done" : "In progress"} · ${scores.finished} of ${scores.size} done` : "Not started";
    fill(panes.saved, ed.data?.document, " · ", pending ? busy : rest, started && !pending && !ed.problem && " · saved", keys);
    const alarm = pending?.trouble ? `Not saving: ${pending.trouble}. Keep this tab open, and your edits will be made when it is back${keys}.` : "";
    if (panes.alarm.textContent !== alarm) fill(panes.alarm, alarm);
    Object.assign(root.dataset, { state: ed.problem ? "problem" : channel.idle ? "saved" : "saving", revision: ed.data?.revision ?? "", document: ed.data?.document ?? "" });
  }

  /** @param {import("payloads").Answer} answer */
  function hear({ reply, view }, pending) {
    const [earlier, op] = [ed.data, pending?.body.request.op];
    const arrived = view && (op === "open" || view.document !== earlier?.document);
    if (arrived) arrive(view.document);
    if (view) follow(view);
    if (view && !arrived && earlier.revision !== view.revision) {
      scoresBefore = earlier.scores;
      if (!pending) ed.status = `Updated from another tab. ${view.history.lines[0]?.[1] ?? ""}`;
    }
    if (!pending) ed.status = view ? ed.status : reply.message;
    else if (reply.problem) refused(reply, pending);
    else {
      ed.status = reply.message;
      pending.after?.(reply, arrived);
    }
    if (arrived && op === "turn") moved();
  }

  function refused(reply, { body, after }) {
    const again = (label, change) => ({ label, body: () => ({ ...body, have: ed.have, ...change }) });
    const problem = {
      refused: { title: "Not changed", options: reply.remedies?.map((label, choice) => again(label, { remedies: [...body.remedies ?? [], choice] })) },
      failed: { title: body.request.op === "open" ? "Cannot be shown" : "Not saved", options: [again("Try again")] },
      stale: { title: "Changed in another tab", options: [again("Apply my edit to the latest version", { seen: ed.data?.revision, remedies: [] })] },
    }[reply.problem];
    // What was typed ahead took this edit for granted. A failed one may yet be made as it was.
    const ignored = reply.problem === "failed" ? 0 : channel.discard();
    ed.status = problem.options.length ? "" : notChanged(reply.message, ignored);
    if (problem.options.length) ed.problem = { ...problem, message: reply.message, after, since: performance.now(), ignored };
  }

  function arrive(document) {
    if (document !== ed.where.document) ed.fix = "";
    ed.where.document = document;
    Object.assign(ed, { layer: null, status: "", words: [], entity: null });
    ed.select([]);
    drawnFrom.clear();
    [scoresBefore, panes.text.scrollTop] = [null, 0];
  }

  /** @param {import("payloads").EditorView} view */
  function follow(view) {
    const questionKey = ed.layer && ed.question()?.key;
    const { parts, work, ...rest } = view;
    if (parts.text) {
      ed.text = indexText(parts.text);
      ed.page.draw(parts.text);
    }
    if (parts.labels) root.classList.toggle("exercise", Boolean(parts.labels.task));
    if (parts.labels?.task && ["review", "rerun"].includes(ed.list)) ed.list = "hoppers";
    if (parts.labels && parts.labels.shows_arguments !== ed.parts.labels?.shows_arguments) ed.participants = false;
    Object.assign(ed, { data: { ...rest, ...work, started: Boolean(work) }, have: view.versions, parts: { ...ed.parts, ...parts } });
    if (changed("layer", view.revision, JSON.stringify([view.versions, view.fix, view.starts, work?.changed_sources]), view.advice_due, view.history.lines.length)) {
      ed.layer = indexLayer(ed.data, ed.parts, ed.text);
      ed.followData(questionKey);
    }
  }

  ed.turn = (step) => ed.send({ op: "turn", step }, (_, arrived) => {
    if (arrived) return;
    const dropped = channel.discard();
    ed.status = `This is the ${step < 0 ? "first" : "last"} document.${dropped ? ` The next ${plural(dropped, "key")} did not act.` : ""}`;
  });

  listenForKeys(ed, root, channel);
  addEventListener("focus", () => sync());
  addEventListener("beforeunload", (event) => channel.idle || event.preventDefault());
  return {
    root,
    get opening() { return opening > 0; },
    place: () => ed.where && { document: ed.where.document, fix: ed.fix, selection: ed.layer ? ed.selection() : [] },
    /** Keys that were typed before this still go to the document that was showing.
     * @param {import("payloads").Opening} at */
    open({ document, annotator, layer, settings, settle, fix, selection }) {
      if (ed.problem) ed.answerProblem();
      ed.where ??= { document };
      opening++;
      const task = () => {
        opening--;
        Object.assign(ed, { where: { document, annotator, layer, settings, settle }, fix, have: {}, layer: null, data: null, prompt: null });
        for (const pane of [panes.text, panes.legend, panes.list, panes.actions, panes.scores]) fill(pane);
        ed.send({ op: "open" }, () => ed.arriveAt(selection));
      };
      channel.enqueue(Object.assign(task, { keep: true }));
      root.focus({ preventScroll: true });
    },
    configure({ settings, settle }) {
      if (settings) Object.assign(ed.where, { settings, settle });
      sync(0);
    },
  };
}
