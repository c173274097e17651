// A field with choices under it. Keys typed before it opened are replayed into it.
import { el, fill } from "../dom.js";
import { actionButton, hopperRow, keyButton } from "./buttons.js";
import { snippet } from "./layer.js";

const PROMPT_CHOICES = 40;

// `choices(query)` gives [{draw, value}]; without it, the text itself is the answer.
// With `byMention`, a click on a mention in the text answers too.
export function openPrompt(ed, { title, hint, initial = "", choices = null, byMention = false, accept }) {
  const input = el("input", { type: "text", "aria-label": title, placeholder: hint, autocomplete: "off", spellcheck: "false" });
  const list = el("div");
  let [shown, active] = [[], 0];

  function finish(...answer) {
    ed.prompt = null;
    if (answer.length) accept(answer[0]);
  }

  function refresh() {
    shown = choices?.(input.value.trim()).slice(0, PROMPT_CHOICES) ?? [];
    active = Math.max(0, Math.min(active, shown.length - 1));
    fill(list, shown.map((choice, index) => actionButton(ed, index === active ? ".row.on" : ".row", { tabindex: -1 }, () => finish(choice.value), choice.draw())),
      choices && !shown.length && el("p.quiet", {}, "Nothing matches."));
    list.querySelector(".on")?.scrollIntoView({ block: "nearest" });
  }

  function typed(text) {
    if (text !== undefined) input.value = text;
    active = 0;
    refresh();
  }

  // True if the key was the prompt's own and not text.
  function control(key) {
    if (key === "Escape") finish();
    else if (key === "Enter" && !choices) finish(input.value);
    else if (key === "Enter") shown.length && finish(shown[active].value);
    else if (key === "ArrowDown" || key === "ArrowUp") { active += key === "ArrowDown" ? 1 : -1; refresh(); }
    else return false;
    return true;
  }

  input.oninput = () => typed();
  typed(initial);
  ed.prompt = {
    input, control,
    pick: byMention && finish,
    replay(key) {
      if (control(key)) return;
      if (key === "Backspace") typed([...input.value].slice(0, -1).join(""));
      else if ([...key].length === 1) typed(input.value + key);
    },
    node: el("div.prompt", {}, el("h3", {}, title), input,
      el("p.line.small", {}, keyButton(ed, "Enter", choices ? "Choose" : "Save"), keyButton(ed, "Escape", "Cancel"),
        byMention && el("span.quiet", {}, "or click one in the text")), list),
  };
}

function matches(query, ...texts) {
  const haystack = texts.join(" ").toLowerCase();
  return query.toLowerCase().split(/\s+/).every((word) => haystack.includes(word));
}

// Any hopper at all, by its number, name, triggers or subtype.
export function askHopper(ed, title, accept, nearestFirst = false) {
  const { mentions } = ed.layer;
  const all = ed.layer.candidates(ed.cursor);
  if (nearestFirst) {
    const distance = ({ hopper }) => Math.min(...hopper.ids.map((id) => Math.abs(mentions.get(id).position - mentions.get(ed.cursor).position)));
    all.sort((a, b) => distance(a) - distance(b));
  }
  const triggers = ({ hopper }) => [hopper.name, ...hopper.ids.map((id) => mentions.get(id).text)];
  const choices = (query) => [...new Set([
    ...all.filter(({ hopper }) => String(hopper.number) === query),
    ...all.filter((one) => matches(query, ...triggers(one))),
    ...all.filter((one) => matches(query, ...triggers(one), mentions.get(one.id).subtype)),
  ])].map((one) => ({ value: one.id, draw: () => el("span.body", {}, hopperRow(ed, nearestFirst ? { ...one, chance: null } : one)) }));
  openPrompt(ed, { title, hint: "A trigger, a name or a hopper's number", choices, byMention: true, accept });
}

// The likely subtypes first, then the document's, then the model's; or a new one.
export function askSubtype(ed, title, likely, accept) {
  const used = [...ed.layer.mentions.values()].map((mention) => mention.subtype);
  const count = (name) => used.filter((other) => other === name).length;
  const common = [...new Set(used)].sort((a, b) => count(b) - count(a));
  const names = [...new Set([...likely, ...common, ...ed.parts.labels.subtypes].filter(Boolean))];
  const choices = (query) => [
    ...names.filter((name) => matches(query, name)).map((name) => ({ value: name, draw: () => name })),
    ...(query && !names.includes(query) ? [{ value: query, draw: () => el("span.quiet", {}, `New subtype “${query}”`) }] : []),
  ];
  openPrompt(ed, { title, hint: "Type to search the subtypes", choices, accept });
}

// Finds words without the mouse: those that begin with the query, from the selection onwards.
export function askWords(ed, accept) {
  const from = ed.text.places.get(ed.cursor)?.words[0] ?? 0;
  const all = [...ed.text.words.keys()];
  const ordered = [...all.filter((word) => word >= from), ...all.filter((word) => word < from)];
  const choices = (query) => {
    const wanted = query.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
    const fits = (word) => wanted.every((start, i) => ed.text.words.has(word + i) && ed.text.spell(word + i).toLowerCase().startsWith(start));
    return (wanted.length ? ordered.filter(fits) : []).map((word) => ({
      value: wanted.map((_, i) => word + i),
      draw: () => el("span", {}, snippet(ed.text.words.get(word), 40)),
    }));
  };
  openPrompt(ed, { title: "Add a mention on which words?", hint: "Type its trigger", choices, accept });
}
