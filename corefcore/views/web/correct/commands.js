// Every key and what it does. The action bar and the list of keys are drawn from this table.
import { el } from "../dom.js";
import { actionButton, KEY_CAPS } from "./buttons.js";
import { askHopper, askSubtype, askWords, openPrompt } from "./prompt.js";

const selected = (ed) => Boolean(ed.cursor);
const always = () => true;

// `when` says if a command applies now; without one, it applies once the layer is started.
export const COMMANDS = [
  { keys: ["ArrowRight", "j"], help: "Next mention; with Shift, select it too", run: (ed, shift) => stepAlong(ed, ed.layer.order, 1, shift) },
  { keys: ["ArrowLeft", "k"], help: "Previous mention", run: (ed, shift) => stepAlong(ed, ed.layer.order, -1, shift) },
  { keys: ["ArrowDown"], caps: ["ArrowDown", "ArrowUp"], help: "Next or previous in this hopper", when: selected, run: (ed, shift) => stepAlong(ed, ed.layer.hopperOf.get(ed.cursor).ids, 1, shift) },
  { keys: ["ArrowUp"], when: selected, run: (ed, shift) => stepAlong(ed, ed.layer.hopperOf.get(ed.cursor).ids, -1, shift) },
  { keys: [" "], help: "Keep this mention selected while you move on", when: selected, run: (ed) => ed.held.delete(ed.cursor) || ed.held.add(ed.cursor) },
  { keys: ["Escape"], help: "Clear the selection", when: always, run: (ed) => (ed.words.length ? ed.chooseWords([]) : ed.select([])) },
  { keys: [], caps: ["1", "…", "9"], help: "Move to that hopper; with Shift, merge with it" },
  { keys: ["g"], label: "Move", help: "Move the selection to any hopper", when: selected, run: (ed) => join(ed, "move", "Move to which hopper?") },
  { keys: ["m"], label: "Merge", help: "Merge the selected hoppers, or this one with any other", when: selected, run: merge },
  { keys: ["s"], label: "Split", help: "Split the selection off its hopper", when: selected, run: (ed) => editSelection(ed, { op: "split" }) },
  { keys: ["q"], help: "Next item to review", run: (ed) => ed.review(ed.question() ? ed.data.queue.indexOf(ed.question()) + 1 : 0, true) },
  { keys: ["y"], caps: ["y", "n"], help: "Accept or reject the link", when: selected, run: (ed) => answer(ed, true) },
  { keys: ["n"], when: selected, run: (ed) => answer(ed, false) },
  { keys: ["Enter"], help: "Scroll to the selection", when: always, run: showSelection },
  { keys: ["a"], label: "Add", help: "Add a mention on the selected words, or search for them", run: (ed) => (ed.words.length ? addMention(ed, ed.words) : askWords(ed, (words) => addMention(ed, words))) },
  { keys: ["x", "Delete", "Backspace"], caps: ["x", "Delete"], label: "Delete", help: "Delete the selected mentions", when: selected, run: deleteSelection },
  { keys: ["e"], help: "Make the selected words this mention's span", when: selected, run: (ed) => setSpan(ed, ed.words) },
  { keys: ["<"], caps: ["<", ">"], help: "Move the span's start by a word", when: selected, run: (ed) => stretch(ed, (words) => [words[0] - 1, ...words]) },
  { keys: [">"], when: selected, run: (ed) => stretch(ed, (words) => words.slice(1)) },
  { keys: [","], caps: [",", "."], help: "Move the span's end by a word", when: selected, run: (ed) => stretch(ed, (words) => words.slice(0, -1)) },
  { keys: ["."], when: selected, run: (ed) => stretch(ed, (words) => [...words, words.at(-1) + 1]) },
  { keys: ["t"], help: "Change the subtype", when: selected, run: setSubtype },
  { keys: ["r"], help: "Change the realis", when: selected, run: nextRealis },
  { keys: ["p"], label: "Subevent of", help: "Make this a subevent (part) of another event", when: selected, run: (ed) => link(ed, "subevent") },
  { keys: ["i"], label: "Member of", help: "Make this a member (instance) of a collection", when: selected, run: (ed) => link(ed, "member") },
  { keys: ["l"], label: "Name", help: "Name (label) the hopper", when: selected, run: (ed) => write(ed, "name", "Name this hopper", ed.layer.hopperOf.get(ed.cursor).name) },
  { keys: ["o"], label: "Note", help: "Write a note on the mention", when: selected, run: (ed) => write(ed, "note", `Note on ${ed.layer.quote(ed.cursor)}`, ed.layer.mentions.get(ed.cursor).note) },
  { keys: ["u"], caps: ["u", "Ctrl+z"], label: "Undo", help: "Undo", title: (ed) => ed.data.history.undo, when: (ed) => ed.data.history.undo, run: (ed) => travel(ed, "undo") },
  { keys: ["U"], caps: ["U", "Ctrl+y"], label: "Redo", help: "Redo", title: (ed) => ed.data.history.redo, when: (ed) => ed.data.history.redo, run: (ed) => travel(ed, "redo") },
  { keys: ["f"], label: (ed) => (ed.data.done ? "Reopen" : "Mark done"), help: "Mark the document as done (finished), or reopen it", run: (ed) => ed.send({ op: "done", done: !ed.data.done }) },
  { keys: ["["], caps: ["[", "]"], help: "Previous or next document", when: always, run: (ed) => ed.send({ op: "open", step: -1 }) },
  { keys: ["]"], when: always, run: (ed) => ed.send({ op: "open", step: 1 }) },
  { keys: ["?"], help: "This list", when: always, run: (ed) => { ed.list = ed.list === "keys" ? "review" : "keys"; } },
];

function applies(ed, command) {
  return Boolean(command.when ? command.when(ed) : ed.data.started);
}

// `code` is the key's place on the keyboard, which gives the digit that Shift hides.
export function pressKey(ed, key, shift = false, code = "") {
  if (ed.prompt) return ed.prompt.replay(key);
  const find = (name) => COMMANDS.find((command) => command.keys.includes(name));
  const command = find(key === "U" && !shift && code ? "u" : key) ?? (key.length === 1 && find(key.toLowerCase()));
  if (/^[1-9]$/.test(key)) return chooseNumber(ed, Number(key) - 1);
  if (shift && /^Digit[1-9]$/.test(code)) return chooseNumber(ed, Number(code.at(-1)) - 1, true);
  if (command && applies(ed, command)) command.run(ed, shift);
  else if (command?.when === selected && ed.data.started) ed.status = "Select a mention first.";
}

export function drawActions(ed) {
  return COMMANDS.filter((command) => command.label).map((command) => {
    const [key, label] = [command.keys[0], typeof command.label === "function" ? command.label(ed) : command.label];
    const attributes = { title: command.title?.(ed) ?? command.help, disabled: !applies(ed, command), "data-key": key };
    return actionButton(ed, "", attributes, () => { ed.prompt = null; pressKey(ed, key); }, el("kbd", {}, KEY_CAPS[key] ?? key), " ", label);
  });
}

export function chooseNumber(ed, index, whole = false) {
  const question = ed.question();
  if (!ed.data.started || ed.restarting) {
    const start = ed.data.starts[index];
    if (start) ed.send({ op: "start", origin: start.origin, bare: start.bare }, () => ed.select([]));
  } else if (question?.choices) {
    if (index < question.choices.length) ed.send({ op: "settle", key: question.key, choice: index });
  } else if (ed.cursor) {
    const target = ed.layer.suggestions(ed.cursor)[index];
    if (target) editSelection(ed, { op: whole ? "merge" : "move", target: target.id });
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

function showSelection(ed) {
  if (!ed.data.started) chooseNumber(ed, 0);
  else ed.page.show((ed.question()?.mentions ?? [ed.cursor]).toReversed());
}

function join(ed, op, title) {
  askHopper(ed, title, (target) => editSelection(ed, { op, target }));
}

function merge(ed) {
  if (ed.selectedHoppers().length < 2) return join(ed, "merge", "Merge with which hopper?");
  const [target, ...mentions] = ed.selection();
  editSelection(ed, { op: "merge", target, mentions });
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
  askHopper(ed, `${subject}: a ${kind} of which event?`, (target) => editSelection(ed, { op: "link", kind, target }), true);
}

// A gold mention that the layer lacks and that touches these words: [text, subtype, realis].
export function missedAt(ed, words) {
  const touches = (id) => ed.text.marks.get(id)?.some((word) => words.includes(word));
  return Object.entries(ed.data.gold?.missed ?? {}).find(([id]) => touches(id))?.[1];
}

function addMention(ed, words) {
  const spelled = words.map(ed.text.spell).join(" ");
  const gold = missedAt(ed, words);
  const namesake = [...ed.layer.mentions.values()].find((mention) => mention.text.toLowerCase() === spelled.toLowerCase());
  const realis = ed.data.layers.includes("realis") ? gold?.[2] || ed.parts.labels.realis[0] : "";
  ed.chooseWords(words);
  ed.page.showWord(words[0]);
  askSubtype(ed, `Add “${spelled}” as…`, [gold?.[1], namesake?.subtype], (subtype) =>
    ed.send({ op: "add", words, subtype, realis }, (reply) => ed.select(reply.added ?? [])));
}

function deleteSelection(ed) {
  const gone = ed.selection();
  const position = ed.layer.mentions.get(ed.cursor).position;
  const next = [...ed.layer.order.slice(position), ...ed.layer.order.toReversed()].find((id) => !gone.includes(id));
  ed.send({ op: "delete", mentions: gone }, () => ed.reviewing === null && ed.select(next ? [next] : []));
}

function setSpan(ed, words) {
  if (words.length) ed.send({ op: "span", mentions: [ed.cursor], words }, () => ed.chooseWords([]));
  else ed.status = "Select the words of the new span first.";
}

function stretch(ed, change) {
  const words = change([...new Set(ed.text.places.get(ed.cursor).words)]);
  if (words.length && words.every((word) => ed.text.words.has(word))) setSpan(ed, words);
  else ed.status = "The span cannot go further that way.";
}

function setSubtype(ed) {
  const gold = missedAt(ed, ed.text.places.get(ed.cursor)?.words ?? []);
  askSubtype(ed, `Subtype of ${ed.selection().map(ed.layer.quote).join(", ")}`, [gold?.[1]], (subtype) => editSelection(ed, { op: "subtype", subtype }));
}

function nextRealis(ed) {
  const values = ed.parts.labels.realis;
  const now = values.findIndex((value) => value.toLowerCase() === ed.layer.mentions.get(ed.cursor).realis.toLowerCase());
  ed.send({ op: "realis", mentions: ed.selection(), realis: values[(now + 1) % values.length] });
}

function write(ed, op, title, initial) {
  const mentions = [ed.cursor];
  openPrompt(ed, { title, hint: "Leave it empty to remove it", initial: initial ?? "", accept: (text) => ed.send({ op, mentions, [op]: text }) });
}

// A mention that comes back is selected again.
function travel(ed, op) {
  ed.send({ op }, (reply) => ed.reviewing === null && reply.added?.length && ed.select(reply.added));
}
