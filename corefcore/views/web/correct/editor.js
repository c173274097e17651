// The Correct screen. `ed` holds the server's last data and the browser's own state.
import { el, fill, fillWindow, isTyping, mountOnce, plural } from "../dom.js";
import { createChannel } from "./channel.js";
import { drawActions, pressKey } from "./commands.js";
import { drawInspector, problemCard } from "./inspector.js";
import { indexLayer, indexText } from "./layer.js";
import { drawList, drawTabs } from "./lists.js";
import { createPage } from "./page.js";
import { drawScores } from "./scoreboard.js";
import { selectionOf } from "./selection.js";

const SYNC_MS = 100;
const PAUSE_MS = 700; // slow work waits for a pause in the typing
const READING_MS = 350; // a key pressed sooner than this after a refusal was not an answer to it
const EDITOR_KEYS = ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "Escape", "Enter", "Delete", "Backspace"];

function createEditor(root) {
  const panes = {
    scores: el("div.scoreboard"), text: el("div.pane.page"), inspector: el("div.pane.inspector"),
    tabs: el("div.tabs", { role: "tablist" }), list: el("div.list"), actions: el("div.actions"),
    status: el("div.status", { role: "status" }), saved: el("div.saved"),
  };
  root.classList.add("editor");
  root.tabIndex = -1;
  fill(root, panes.scores, panes.text, panes.inspector, el("div.pane.lists", {}, panes.tabs, panes.list),
    panes.actions, el("div.footer", {}, panes.status, panes.saved));

  const ed = { data: null, parts: {}, have: {}, list: "review", status: "", prompt: null, problem: null };
  const drawnFrom = new Map();
  let clickedOutside = -Infinity;
  let component, syncTimer, scoresBefore, moves;

  const envelope = (body) => ({ ...body, layer: ed.data.layer, seen: ed.data.revision, have: ed.have, selection: ed.layer ? ed.selection() : [] });
  const channel = createChannel({
    transmit: (request) => component.setStateValue("request", request),
    paused: () => Boolean(ed.problem) || !ed.layer,
    redraw: draw,
  });

  // A request that crosses a click on Streamlit's own widgets can swallow the click, or leave the
  // next screen blank. So a sync waits until the rest of the page is quiet.
  function sync(delay = SYNC_MS) {
    clearTimeout(syncTimer);
    syncTimer = setTimeout(() => {
      const busy = document.querySelector(":active, [data-test-script-state=running]");
      if (busy || performance.now() - clickedOutside < PAUSE_MS * 2) sync();
      else if (ed.data) channel.sync(envelope({ op: "sync" }));
    }, delay);
  }

  Object.assign(ed, selectionOf(ed), {
    enqueue: channel.enqueue,
    send: (body, after) => channel.send(envelope(body), after),
    press: (key) => pressKey(ed, key),
    paint,
    answerProblem(option) {
      if (!option) ed.status = `Not changed. ${ed.problem.message}`;
      const { after } = ed.problem;
      ed.problem = null;
      if (option) ed.send(option.request, after);
      channel.drain();
    },
    page: createPage(panes.text, {
      mention: (id, { shiftKey }) => channel.enqueue(() => {
        if (!ed.layer.mentions.has(id)) return;
        if (ed.prompt?.pick) ed.prompt.pick(id);
        else if (shiftKey) ed.extend(id);
        else ed.select([id]);
      }),
      words: (words, extend) => channel.enqueue(() => {
        ed.prompt = null;
        if (ed.data.started) ed.chooseWords(extend ? [...ed.words, ...words] : words);
      }),
    }),
  });

  function paint() {
    const selection = new Set(ed.selection());
    const home = ed.layer.hopperOf.get(ed.cursor);
    const partner = ed.question()?.mentions[1];
    const wordsOf = (id) => ed.text.places.get(id)?.words ?? [];
    const missed = Object.keys(ed.data.gold?.missed ?? {});
    const missedWords = new Set(missed.flatMap((id) => ed.text.marks.get(id) ?? []));
    ed.page.paint((id) => {
      const [mention, hopper, { gold }] = [ed.layer.mentions.get(id), ed.layer.hopperOf.get(id), ed.layer.verdict(id)];
      const nearlyGold = gold === "lacks" && wordsOf(id).some((word) => missedWords.has(word));
      return {
        number: hopper.number,
        selected: selection.has(id),
        classes: [nearlyGold ? "differs" : gold, id === ed.cursor && "cursor", ed.held.has(id) && "held", hopper === home && "mate",
          (id === partner || hopper === ed.peeked) && "partner", mention.note && "noted"],
        title: [hopper.name, mention.subtype, mention.realis, mention.note].filter(Boolean).join(" · "),
      };
    }, missed, ed.words);
  }

  // Whether a part of the screen depends on other values than when it was last drawn.
  function changed(part, ...values) {
    const before = drawnFrom.get(part);
    drawnFrom.set(part, values);
    return values.some((value, index) => value !== before?.[index]);
  }

  function draw() {
    if (!ed.layer) return;
    const focused = root.contains(root.getRootNode().activeElement);
    const picked = [ed.layer, ed.cursor, [...ed.held].join(), ed.words.join(), ed.reviewing];
    if (changed("inspector", ...(ed.prompt ? [ed.prompt] : picked), ed.restarting, ed.problem)) {
      fill(panes.inspector, ed.problem ? problemCard(ed) : ed.prompt?.node ?? drawInspector(ed)).scrollTop = 0;
      ed.prompt?.input.focus({ preventScroll: true });
    }
    if (changed("list", ed.layer, ed.list, ed.reviewing, ed.list === "hoppers" && ed.cursor)) {
      fill(panes.tabs, drawTabs(ed));
      fill(panes.list, drawList(ed));
    }
    if (changed("actions", ed.layer, !ed.cursor)) fill(panes.actions, drawActions(ed));
    if (changed("text", ...picked)) paint();
    fill(panes.status, ed.status).title = ed.status;
    drawSaved();
    if (focused && !root.contains(root.getRootNode().activeElement)) root.focus({ preventScroll: true });
    if (ed.data.scores?.waiting) sync();
    else if (ed.data.adviceDue) sync(PAUSE_MS);
  }

  function drawSaved() {
    const { pending, waiting } = channel;
    const slow = ["start", "rerun"].includes(pending?.request.op) ? "Running the resolver…" : pending?.attempts > 1 && "Not saved yet: waiting for the server…";
    const { started, done, scores } = ed.data;
    const rest = !started ? "Not started" : `${done ? "✓ Done" : "In progress"} · ${scores.finished} of ${scores.size} done · saved`;
    fill(panes.saved, pending ? slow || "Saving…" : rest, waiting > 0 && ` · ${plural(waiting, "key")} waiting`);
    root.dataset.state = ed.problem ? "problem" : channel.idle ? "saved" : "saving";
    root.dataset.revision = ed.data.revision;
  }

  function hear({ request, after }, reply) {
    const again = (label) => (request.op === "remedy" && reply.problem === "stale" ? [] : [{ label, request }]);
    const problem = {
      refused: { title: "Not changed", options: (reply.remedies ?? []).map((label, choice) => ({ label, request: { op: "remedy", choice } })) },
      failed: { title: "Not saved", options: again("Try again") },
      stale: {
        title: "Changed in another tab",
        message: "This document was edited elsewhere, and now shows the latest version. Your last edit was not applied.",
        options: again("Apply my edit to the latest version"),
      },
    }[reply.problem];
    ed.status = problem ? "" : reply.message ?? ed.status;
    if (!problem) after?.(reply);
    else if (reply.remedies?.length === 0) ed.status = `Not changed. ${reply.message}`;
    else ed.problem = { message: reply.message, ...problem, after, since: performance.now() };
  }

  function open() {
    channel.reset({ keepQueue: !ed.data || channel.pending?.request.op === "open" });
    Object.assign(ed, { layer: null, problem: null, status: "", words: [] });
    ed.select([]);
    drawnFrom.clear();
    fillWindow(root);
    [scoresBefore, moves, panes.text.scrollTop] = [null, null, 0];
    root.focus({ preventScroll: true });
  }

  function update(data, latest) {
    component = latest;
    if (JSON.stringify(data.layer) !== JSON.stringify(ed.data?.layer)) open();
    const earlier = ed.layer && ed.data;
    const questionKey = earlier && ed.question()?.key;
    if (data.unreadable) {
      const answered = channel.take(data.reply);
      if (answered && earlier) hear(answered, data.reply);
      if (earlier) ed.status = data.unreadable;
      else {
        Object.assign(ed, { data, have: {} });
        fill(panes.text, el("p.wrong", {}, data.unreadable));
      }
      return channel.drain();
    }
    const usable = (name) => name in data.parts || ed.have[name] === data.versions[name];
    if (!Object.keys(data.versions).every(usable)) {
      ed.data ??= data;
      return sync();
    }
    if (ed.have.text !== data.versions.text) {
      ed.text = indexText(data.parts.text);
      ed.page.draw(data.parts.text);
    }
    Object.assign(ed, { data, have: data.versions, parts: { ...ed.parts, ...data.parts } });
    if (changed("layer", data.revision, JSON.stringify(data.versions), data.adviceDue, data.history.lines.length, data.starts.length)) {
      ed.layer = indexLayer(data, ed.parts, ed.text);
      ed.followData(questionKey);
    }
    if (moves !== data.place.moves) {
      moves = data.place.moves;
      ed.select(data.place.selection.filter((id) => ed.layer.mentions.has(id)));
      ed.page.show(ed.selection());
    }
    const answered = channel.take(data.reply);
    if (earlier && earlier.revision !== data.revision) {
      scoresBefore = earlier.scores;
      if (!answered) ed.status = `Updated from another tab. ${data.history.lines[0]?.[1] ?? ""}`;
    }
    if (answered) hear(answered, data.reply);
    if (changed("scores", JSON.stringify(data.scores ?? null), scoresBefore)) fill(panes.scores, drawScores(data.scores, scoresBefore));
    channel.drain();
  }

  function keyOf(event) {
    const altGraph = event.ctrlKey && event.altKey;
    if ((event.ctrlKey || event.metaKey) && !altGraph) return { z: event.shiftKey ? "U" : "u", y: "U" }[event.key.toLowerCase()];
    if (event.altKey && !altGraph && /^(Arrow|[a-z]$)/.test(event.key)) return undefined;
    return [...event.key].length === 1 || EDITOR_KEYS.includes(event.key) ? event.key : undefined;
  }

  function onKey(event) {
    const target = event.composedPath()[0];
    const take = () => { event.preventDefault(); event.stopPropagation(); };
    if (event.isComposing || !ed.data) return;
    if (target === ed.prompt?.input) {
      event.stopPropagation();
      if (!ed.prompt.control(event.key)) return;
      take();
      return channel.drain();
    }
    const key = keyOf(event);
    const onSwitch = target.matches?.("input[type=checkbox]") && !target.closest("[role=dialog]");
    const activates = ["Enter", " "].includes(key) && (onSwitch || target.matches?.("button:focus-visible, a:focus-visible"));
    if (!key || activates || (isTyping(event) && !onSwitch)) return;
    take();
    const option = ed.problem?.options[key - 1];
    if (ed.problem && (option || key === "Escape") && event.timeStamp - ed.problem.since > READING_MS) ed.answerProblem(option ?? null);
    else if (event.ctrlKey || event.metaKey) channel.enqueue(() => ed.prompt || pressKey(ed, key));
    else channel.enqueue(() => pressKey(ed, key, event.shiftKey, event.code));
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("focus", () => sync(), { signal });
  // The pointer may be heading for another screen, which should know the selection.
  root.addEventListener("pointerleave", () => ed.layer && changed("reported", ed.selection().join()) && sync());
  addEventListener("click", (event) => {
    if (!event.composedPath().includes(root)) clickedOutside = performance.now();
  }, { capture: true, signal });
  addEventListener("beforeunload", (event) => channel.idle || event.preventDefault(), { signal });
  return {
    update,
    destroy() {
      listening.abort();
      channel.reset({});
      clearTimeout(syncTimer);
    },
  };
}

export default (component) => mountOnce(component, createEditor);
