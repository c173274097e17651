// Every key and what it does. The action bar and the list of keys are drawn from these tables.
import { el } from "../dom.js";
import { actionButton, KEY_CAPS } from "./buttons.js";
import { PARTICIPANT_COMMANDS, resizeEntity } from "./participants.js";
import { askHopper, askSubtype, askWords, openPrompt } from "./prompt.js";

const selected = (ed) => Boolean(ed.cursor);
const sized = (ed) => Boolean(ed.participants ? ed.entity : ed.cursor);
const LINKS = ["hoppers", "subevents", "members"];
const always = () => true;

// `when` says if a command applies now; without one, it applies once the layer is started.
// `layer` must be in use in the scheme. A key that `repeats` may be held down.
const EVENT_COMMANDS = [
  { keys: ["ArrowDown"], caps: ["ArrowDown", "ArrowUp"], help: "Next or previous in this hopper", repeats: true, when: selected, run: (ed, shift) => stepAlong(ed, ed.layer.hopperOf.get(ed.cursor).ids, 1, shift) },
  { keys: ["ArrowUp"], repeats: true, when: selected, run: (ed, shift) => stepAlong(ed, ed.layer.hopperOf.get(ed.cursor).ids, -1, shift) },
  { keys: [" "], help: "Keep this mention selected while you move on", when: selected, run: (ed) => ed.held.delete(ed.cursor) || ed.held.add(ed.cursor) },
  { keys: [], caps: ["1", "…", "9"], help: "Move to that hopper; with Shift, merge with it", layer: "hoppers" },
  { keys: ["g"], label: "Move", help: "Move the selection to any hopper", layer: "hoppers", when: selected, run: (ed) => join(ed, false, "Move to which hopper?") },
  { keys: ["m"], label: "Merge", help: "Merge the selected hoppers, or this one with any other", layer: "hoppers", when: selected, run: merge },
  { keys: ["s"], label: "Split", help: "Split the selection off its hopper", layer: "hoppers", when: selected, run: (ed) => editSelection(ed, { op: "split" }) },
  { keys: ["y"], caps: ["y", "n"], help: "Accept or reject the link", layer: LINKS, when: selected, run: (ed) => answer(ed, true) },
  { keys: ["n"], layer: LINKS, when: selected, run: (ed) => answer(ed, false) },
  { keys: ["a"], label: "Add", help: "Add a mention on the selected words, or search for them", layer: "mentions", run: (ed) => (ed.words.length ? addMention(ed, ed.words) : askWords(ed, "Add a mention on which words?", (words) => addMention(ed, words))) },
  { keys: ["x", "Delete", "Backspace"], caps: ["x", "Delete"], label: "Delete", help: "Delete the selected mentions", layer: "mentions", when: selected, run: deleteSelection },
  { keys: ["t"], help: "Change the type", layer: "types", when: selected, run: setSubtype },
  { keys: ["r"], help: "Change the realis", layer: "realis", when: selected, run: nextRealis },
  { keys: ["p"], label: "Subevent of", help: "Make this a subevent (part) of another event", layer: "subevents", when: selected, run: (ed) => link(ed, "subevent") },
  { keys: ["i"], label: "Member of", help: "Make this a member (instance) of a collection", layer: "members", when: selected, run: (ed) => link(ed, "member") },
  { keys: ["l"], label: "Name", help: "Name (label) the hopper", layer: "hoppers", when: selected, run: (ed) => write(ed, "name", "Name this hopper", ed.layer.hopperOf.get(ed.cursor).name) },
  { keys: ["o"], label: "Note", help: "Write a note on the mention", when: selected, run: (ed) => write(ed, "note", `Note on ${ed.layer.quote(ed.cursor)}`, ed.layer.mentions.get(ed.cursor).note) },
];

const COMMON_COMMANDS = [
  { keys: ["ArrowRight", "j"], help: "Next mention; with Shift, select it too", repeats: true, run: (ed, shift) => stepAlong(ed, ed.layer.order, 1, shift) },
  { keys: ["ArrowLeft", "k"], help: "Previous mention", repeats: true, run: (ed, shift) => stepAlong(ed, ed.layer.order, -1, shift) },
  { keys: ["/"], help: "Find a hopper by its words, name or type", run: find },
  { keys: ["Escape"], help: "Clear the selection", when: always, run: clear },
  { keys: ["q"], help: "Next item to review", repeats: true, run: (ed) => { ed.participants = false; ed.review(ed.question() ? ed.data.queue.indexOf(ed.question()) + 1 : 0, true); } },
  { keys: ["Enter"], help: "Scroll to the selection", when: always, run: (ed) => (ed.data.started ? ed.showQuestion() : chooseNumber(ed, 0)) },
  { keys: ["e"], help: "Make the selected words its span", layer: "mentions", when: sized, run: (ed) => setSpan(ed, ed.words) },
  { keys: ["<"], caps: ["<", ">"], help: "Move the span's start by a word", layer: "mentions", when: sized, run: (ed) => stretch(ed, (words) => [words[0] - 1, ...words]) },
  { keys: [">"], layer: "mentions", when: sized, run: (ed) => stretch(ed, (words) => words.slice(1)) },
  { keys: [","], caps: [",", "."], help: "Move the span's end by a word", layer: "mentions", when: sized, run: (ed) => stretch(ed, (words) => words.slice(0, -1)) },
  { keys: ["."], layer: "mentions", when: sized, run: (ed) => stretch(ed, (words) => [...words, words.at(-1) + 1]) },
  { keys: ["c"], label: (ed) => (ed.labelled ? "Hide types" : "Show types"), help: "Show or hide each mention's type in the text", layer: "types", run: (ed) => { ed.labelled = !ed.labelled; } },
  { keys: ["w"], label: (ed) => (ed.participants ? "Back to hoppers" : "Arguments"), help: "Edit who, where and when: arguments and entities", layer: ["arguments", "entities"], run: (ed) => { Object.assign(ed, { participants: !ed.participants, entity: null, reviewing: null }); ed.held.clear(); } },
  { keys: ["u"], caps: ["u", "Ctrl+z"], label: "Undo", help: "Undo", repeats: true, title: (ed) => ed.data.history.undo, when: (ed) => ed.data.history.undo, run: (ed) => travel(ed, "undo") },
  { keys: ["U"], caps: ["U", "Ctrl+y"], label: "Redo", help: "Redo", repeats: true, title: (ed) => ed.data.history.redo, when: (ed) => ed.data.history.redo, run: (ed) => travel(ed, "redo") },
  { keys: ["f"], label: (ed) => (ed.data.done ? "Reopen" : "Mark done"), help: "Mark the document as done (finished), or reopen it", run: (ed) => ed.send({ op: "done", done: !ed.data.done }) },
  { keys: ["["], caps: ["[", "]"], help: "Previous or next document", when: always, run: (ed) => ed.turn(-1) },
  { keys: ["]"], when: always, run: (ed) => ed.turn(1) },
  { keys: ["h"], help: "The guidelines and the scheme", when: always, run: (ed) => ed.sheet("Guidelines") },
  { keys: ["?"], help: "This list", when: always, run: (ed) => ed.sheet("Keys") },
];

/** @returns {any[]} */
export function commandsOf(ed) {
  const inUse = ({ layer }) => !layer || [layer].flat().some((name) => ed.parts.labels.layers.includes(name));
  return /** @type {any[]} */ ([...(ed.participants ? PARTICIPANT_COMMANDS : EVENT_COMMANDS), ...COMMON_COMMANDS]).filter(inUse);
}

export function repeats(key) {
  return [...EVENT_COMMANDS, ...COMMON_COMMANDS].some((command) => command.repeats && command.keys.includes(key));
}

function applies(ed, command) {
  return Boolean(command.when ? command.when(ed) : ed.data.started);
}

// `code` is the key's place on the keyboard, which gives the digit that Shift hides.
export function pressKey(ed, key, shift = false, code = "") {
  if (!ed.layer) return;
  if (ed.prompt) return ed.prompt.replay(key);
  if (ed.fix && ed.data.fix?.label && ["y", "n"].includes(key)) return key === "y" ? makeFix(ed) : ed.dropFix();
  const named = (name) => commandsOf(ed).find((command) => command.keys.includes(name));
  const command = named(key === "U" && !shift && code ? "u" : key) ?? (key.length === 1 && named(key.toLowerCase()));
  if (/^[1-9]$/.test(key)) return chooseNumber(ed, key - 1);
  if (shift && /^Digit[1-9]$/.test(code) && !command) return chooseNumber(ed, Number(code.at(-1)) - 1, true);
  if (command && applies(ed, command)) command.run(ed, shift);
  else if (command && !command.title) ed.status = ed.data.started ? command.needs ?? "Select something first." : "Choose what to start from first.";
}

// A type's own key marks the selected words, or retypes the selected mentions.
export function pressTypeKey(ed, subtype) {
  if (!ed.data?.started || ed.participants) return;
  if (ed.words.length) addMention(ed, ed.words, subtype);
  else if (ed.cursor) editSelection(ed, { op: "subtype", subtype });
}

export function drawActions(ed) {
  return commandsOf(ed).filter((command) => command.label).map((command) => {
    const [key, label] = [command.keys[0], command.label.call?.(null, ed) ?? command.label];
    const attributes = { title: command.title?.(ed) ?? command.help, disabled: !applies(ed, command), "data-key": key, repeats: command.repeats };
    return actionButton(ed, "", attributes, () => { ed.prompt = null; pressKey(ed, key); }, el("kbd", {}, KEY_CAPS[key] ?? key), " ", label);
  });
}

function makeFix(ed) {
  ed.send({ op: "makeFix", fix: ed.fix }, () => {
    ed.arriveAt([]);
    ed.select(ed.layer.order.filter((id) => ed.selection().includes(id) || ed.text.places.get(id)?.words.some((word) => ed.words.includes(word))));
    ed.dropFix();
  });
}

function clear(ed) {
  if (ed.fix) ed.dropFix();
  else if (ed.words.length) ed.chooseWords([]);
  else if (ed.entity) ed.selectEntity(null);
  else ed.select([]);
}

function find(ed) {
  askHopper(ed, "Find a hopper", ed.goTo, false, ed.layer.hoppers.map((hopper) => ({ hopper, id: hopper.ids[0] })));
}

export function chooseNumber(ed, index, whole = false) {
  const question = ed.question();
  if (!ed.data.started || ed.restarting) {
    const start = ed.data.starts[index];
    if (start) ed.send({ op: "start", origin: start.origin, bare: start.bare, vote: start.vote }, () => ed.arriveAt([]));
  } else if (question?.choices) {
    if (index < question.choices.length) ed.send({ op: "settle", key: question.key, choice: index });
  } else if (ed.cursor && !ed.participants && ed.parts.labels.layers.includes("hoppers")) {
    const target = ed.layer.suggestions(ed.cursor)[index];
    if (target) editSelection(ed, { op: "join", whole, target: target.id });
  }
}

function editSelection(ed, request) {
  ed.send({ mentions: ed.selection(), ...request }, () => ed.held.clear());
}

function stepAlong(ed, ids, by, shift) {
  if (!ids.length) return;
  const index = ed.cursor ? ids.indexOf(ed.cursor) + by : ids.indexOf(ed.page.firstVisible(ids));
  const next = ids[Math.max(0, Math.min(index, ids.length - 1))];
  if (shift && ed.cursor) ed.held.add(ed.cursor);
  ed.select([...ed.held], next);
  ed.page.show([next]);
}

function join(ed, whole, title) {
  askHopper(ed, title, (target) => editSelection(ed, { op: "join", whole, target }));
}

function merge(ed) {
  if (ed.selectedHoppers().length < 2) return join(ed, true, "Merge with which hopper?");
  const [target, ...mentions] = ed.selection();
  editSelection(ed, { op: "join", whole: true, target, mentions });
}

function answer(ed, yes) {
  const pair = ed.selection().length === 2 && { kind: "coreference", mentions: ed.selection().toReversed() };
  const question = ed.question() ?? (pair || ed.tie());
  if (!question) ed.status = "This mention has no link. Select two mentions to say whether they corefer.";
  else if (question.choices) ed.status = "Press 1 or 2 to take a side.";
  else editSelection(ed, { op: "answer", kind: question.kind, mentions: question.mentions, yes });
}

function link(ed, kind) {
  const subject = ed.selection().map(ed.layer.quote).join(", ");
  askHopper(ed, `${subject}: a ${kind} of which event?`, (target) => editSelection(ed, { op: "addLinks", kind, target }), true);
}

// A gold mention that the layer lacks and that touches these words: [text, subtype, realis].
export function missedAt(ed, words) {
  const touches = (id) => ed.text.marks.get(id)?.some((word) => words.includes(word));
  return Object.entries(ed.data.gold?.missed ?? {}).find(([id]) => touches(id))?.[1];
}

function addMention(ed, words, subtype = "") {
  const spelled = words.map(ed.text.spell).join(" ");
  const gold = missedAt(ed, words);
  const namesake = [...ed.layer.mentions.values()].find((mention) => mention.text.toLowerCase() === spelled.toLowerCase());
  const realis = ed.data.layers.includes("realis") ? gold?.[2] || (ed.parts.labels.realis[0] ?? "") : "";
  const add = (type) => ed.send({ op: "add", words, subtype: type, realis }, (reply) => ed.select(reply.added));
  ed.chooseWords(words);
  ed.page.showWord(words[0]);
  if (subtype) add(subtype);
  else askSubtype(ed, `Add “${spelled}” as…`, [gold?.[1], namesake?.subtype], add);
}

function deleteSelection(ed) {
  const gone = ed.selection();
  const position = ed.layer.mentions.get(ed.cursor).position;
  const next = [...ed.layer.order.slice(position), ...ed.layer.order.toReversed()].find((id) => !gone.includes(id));
  ed.send({ op: "delete", mentions: gone }, () => ed.reviewing === null && ed.select(next ? [next] : []));
}

function setSpan(ed, words) {
  if (!words.length) ed.status = "Select the words of the new span first.";
  else if (ed.participants) resizeEntity(ed, words);
  else ed.send({ op: "resize", mention: ed.cursor, words }, () => ed.chooseWords([]));
}

function stretch(ed, change) {
  const place = ed.participants ? ed.layer.entities.get(ed.entity) : ed.text.places.get(ed.cursor);
  const words = change([...new Set(place.words)]);
  if (words.length && words.every((word) => ed.text.words.has(word))) setSpan(ed, words);
  else ed.status = "The span cannot go further that way.";
}

function setSubtype(ed) {
  const gold = missedAt(ed, ed.text.places.get(ed.cursor)?.words ?? []);
  askSubtype(ed, `Type of ${ed.selection().map(ed.layer.quote).join(", ")}`, [gold?.[1]], (subtype) => editSelection(ed, { op: "subtype", subtype }));
}

function nextRealis(ed) {
  const values = ed.parts.labels.realis;
  const now = values.findIndex((value) => value.toLowerCase() === ed.layer.mentions.get(ed.cursor).realis.toLowerCase());
  ed.send({ op: "realis", mentions: ed.selection(), realis: values[(now + 1) % values.length] ?? "" });
}

// The server is told what the person began from, so that another tab's words are not lost.
function write(ed, op, title, initial) {
  const [mention, was] = [ed.cursor, initial ?? ""];
  openPrompt(ed, { title, hint: "Leave it empty to remove it", initial: was, accept: (text) => ed.send({ op, mention, text, was }) });
}

// A mention that comes back is selected again.
function travel(ed, action) {
  ed.send({ op: "travel", action }, (reply) => ed.reviewing === null && reply.added?.length && ed.select(reply.added));
}
