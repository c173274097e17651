// A field with choices under it. Keys typed before it opened are replayed into it.
import { el, fill } from "../dom.js";
import { actionButton, hopperRow, keyButton, swatch } from "./buttons.js";

const PROMPT_CHOICES = 40;

// `choices(query)` gives [{draw, value}]; without it, the text itself is the answer.
// With `byMention`, a click on a mention in the text answers too.
export function openPrompt(ed, { title, hint, initial = "", choices = null, byMention = false, byEntity = false, accept }) {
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
    pickEntity: byEntity && finish,
    replay(key) {
      if (control(key)) return;
      if (key === "Backspace") typed([...input.value].slice(0, -1).join(""));
      else if ([...key].length === 1) typed(input.value + key);
    },
    node: el("div.prompt", {}, el("h3", {}, title), input,
      el("p.line.small", {}, keyButton(ed, "Enter", choices ? "Choose" : "Save"), keyButton(ed, "Escape", "Cancel"),
        (byMention || byEntity) && el("span.quiet", {}, "or click one in the text")), list),
  };
}

export function matches(query, ...texts) {
  const haystack = texts.join(" ").toLowerCase();
  return query.toLowerCase().split(/\s+/).every((word) => haystack.includes(word));
}

// Any hopper at all, by its number, name, triggers or subtype.
export function askHopper(ed, title, accept, nearestFirst = false, among = null) {
  const { mentions } = ed.layer;
  const all = among ?? ed.layer.candidates(ed.cursor);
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

// One of these names, or a new one. `exact(query)` may name one that goes first.
export function askLabel(ed, { title, noun, names, draw = (name) => name, exact = null, accept }) {
  const all = [...new Set(names.filter(Boolean))];
  const choices = (query) => {
    const first = exact?.(query) ?? all.find((name) => name.toLowerCase() === query.toLowerCase());
    const found = [...new Set([first, ...all.filter((name) => matches(query, name))].filter(Boolean))];
    return [
      ...found.map((name) => ({ value: name, draw: () => draw(name) })),
      ...(query && !first ? [{ value: query, draw: () => el("span.quiet", {}, `New ${noun} “${query}”`) }] : []),
    ];
  };
  openPrompt(ed, { title, hint: `Type to search, or name a new ${noun}`, choices, accept });
}

// The likely subtypes first, then the document's, then the scheme's. A type's key finds it alone.
export function askSubtype(ed, title, likely, accept) {
  if (!ed.parts.labels.layers.includes("types")) return accept("Other.Event");
  const types = new Map(ed.parts.labels.types.map((type) => [type.name, type]));
  const used = Map.groupBy([...ed.layer.mentions.values()].filter((mention) => ed.layer.typeOf(mention)), (mention) => mention.subtype);
  const common = [...used.keys()].sort((a, b) => used.get(b).length - used.get(a).length);
  const draw = (name) => {
    const type = types.get(name);
    return [el("span.body", {}, swatch(type), name, el("span.context", { title: type?.examples.join("\n") }, type?.description)), type?.key && el("kbd", {}, type.key)];
  };
  const exact = (query) => query && [...types.values()].find(({ key }) => key.toLowerCase() === query.toLowerCase())?.name || null;
  askLabel(ed, { title, noun: "type", names: [...likely, ...common, ...types.keys()], draw, exact, accept });
}

// The words that begin with the query, from the selection onwards.
export function wordChoices(ed, query) {
  const from = ed.text.places.get(ed.cursor)?.words[0] ?? 0;
  const wanted = query.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const fits = (word) => wanted.every((start, i) => ed.text.words.has(word + i) && ed.text.spell(word + i).toLowerCase().startsWith(start));
  const found = wanted.length ? [...ed.text.words.keys()].filter(fits) : [];
  return [...found.filter((word) => word >= from), ...found.filter((word) => word < from)].map((word) => {
    const value = wanted.map((_, i) => word + i);
    return { value, draw: () => el("span", {}, ed.layer.wordContext(value)) };
  });
}

export function askWords(ed, title, accept) {
  openPrompt(ed, { title, hint: "Type the words", choices: (query) => wordChoices(ed, query), accept });
}
