// Arguments and entities: the keys that edit them, and their cards. `w` turns this mode on.
import { el } from "../dom.js";
import { actionButton, chainMark, keyButton, spanButtons, stray } from "./buttons.js";
import { askLabel, askWords, matches, openPrompt, wordChoices } from "./prompt.js";

const chosen = (ed) => Boolean(ed.entity);
const needs = "Select an entity first: click one, or press ↓.";

export const PARTICIPANT_COMMANDS = [
  { keys: ["ArrowDown"], caps: ["ArrowDown", "ArrowUp"], help: "Next or previous entity", repeats: true, run: (ed) => step(ed, 1) },
  { keys: ["ArrowUp"], repeats: true, run: (ed) => step(ed, -1) },
  { keys: ["r"], label: "Role", help: "Give the selected entity or words a role in the selected event", layer: "arguments", when: (ed) => ed.cursor, needs: "Select an event first.", run: attach },
  { keys: ["d"], label: "No role", help: "Take the entity out of its role in this event", layer: "arguments", when: chosen, needs, run: detach },
  { keys: ["a"], label: "Add", help: "Add an entity on the selected words, or search for them", run: (ed) => (ed.words.length ? add(ed, ed.words) : askWords(ed, "Add an entity on which words?", (words) => add(ed, words))) },
  { keys: ["t"], label: "Type", help: "Change the entity's type", when: chosen, needs, run: (ed) => askType(ed, `Type of ${quote(ed)}`, (type) => edit(ed, { op: "setEntity", type })) },
  { keys: ["m"], label: "Chain", help: "This entity is the same as another", when: chosen, needs, run: chain },
  { keys: ["s"], label: "Unchain", help: "Take the entity out of its chain", when: chosen, needs, run: (ed) => edit(ed, { op: "unchain" }) },
  { keys: ["x", "Delete", "Backspace"], caps: ["x"], label: "Delete", help: "Delete the entity, and its roles", when: chosen, needs, run: (ed) => edit(ed, { op: "deleteEntity" }) },
];

export const resizeEntity = (ed, words) => edit(ed, { op: "resizeEntity", words });

const quote = (ed) => `“${ed.layer.entities.get(ed.entity).text}”`;

function edit(ed, request) {
  const entity = ed.entity;
  const onWords = () => request.words?.length && [...ed.layer.entities.values()].find(({ words }) => String(words) === String(request.words))?.id;
  ed.send({ entities: entity ? [entity] : [], ...request }, () => ed.selectEntity(onWords() || (request.entities?.[0] ?? entity)));
}

function step(ed, by) {
  const all = [...ed.layer.entities.values()].filter((entity) => entity.words.length);
  const from = ed.text.places.get(ed.cursor)?.words[0] ?? 0;
  const next = ed.entity ? all[all.findIndex(({ id }) => id === ed.entity) + by]
    : by > 0 ? all.find(({ words }) => words[0] >= from) : all.findLast(({ words }) => words[0] < from);
  if (!next) return;
  ed.selectEntity(next.id);
  ed.page.showWord(next.words[0]);
}

function askType(ed, title, accept) {
  const used = [...ed.layer.entities.values()].map((entity) => entity.type);
  askLabel(ed, { title, noun: "entity type", names: [...ed.parts.labels.entity_types, ...used], accept });
}

function add(ed, words) {
  askType(ed, `Add the entity “${words.map(ed.text.spell).join(" ")}” as…`, (type) => edit(ed, { op: "setEntity", entities: [], words, type }));
}

// An entity by its words, nearest first; with `orWords`, any words of the text too.
function askEntity(ed, title, accept, orWords = false) {
  const from = ed.layer.entities.get(ed.entity)?.words[0] ?? ed.text.places.get(ed.cursor)?.words[0] ?? 0;
  const distance = ({ words }) => Math.abs((words[0] ?? Infinity) - from);
  const all = [...ed.layer.entities.values()].filter(({ id }) => id !== ed.entity).sort((a, b) => distance(a) - distance(b));
  const choices = (query) => [
    ...all.filter((entity) => matches(query, entity.text)).map((entity) => ({
      value: { entity: entity.id },
      draw: () => el("span.body", {}, chainMark(entity), " ", entity.text, el("span.context", {}, ed.layer.wordContext(entity.words))),
    })),
    ...(orWords ? wordChoices(ed, query).map((choice) => ({ ...choice, value: { words: choice.value } })) : []),
  ];
  openPrompt(ed, { title, hint: "Type its words", choices, byEntity: true, accept });
}

function chain(ed) {
  askEntity(ed, `${quote(ed)} is the same as…`, ({ entity }) => edit(ed, { op: "chain", entities: [ed.entity, entity] }));
}

function attach(ed) {
  const mention = ed.layer.mentions.get(ed.cursor);
  const withRole = ({ entity = null, words = [] }) => {
    const text = entity ? ed.layer.entities.get(entity).text : words.map(ed.text.spell).join(" ");
    const used = [...ed.layer.mentions.values()].filter(({ key }) => key === mention.key).flatMap((other) => other.arguments.map(({ role }) => role));
    askLabel(ed, {
      title: `The role of “${text}” in “${mention.text}”`, noun: "role", names: [...ed.layer.typeOf(mention)?.roles ?? [], ...used],
      accept: (role) => edit(ed, { op: "attach", mention: mention.id, role, entities: entity ? [entity] : [], words }),
    });
  };
  if (ed.words.length) withRole({ words: ed.words });
  else if (ed.entity) withRole({ entity: ed.entity });
  else askEntity(ed, `Who or what has a role in “${mention.text}”?`, withRole, true);
}

function detach(ed) {
  const argument = ed.layer.mentions.get(ed.cursor)?.arguments.find(({ entity }) => entity === ed.entity);
  if (argument) edit(ed, { op: "detach", mention: ed.cursor, role: argument.role });
  else ed.status = `${quote(ed)} has no role in the selected event.`;
}

export function participantCards(ed) {
  const [mention, entity] = [ed.layer.mentions.get(ed.cursor), ed.layer.entities.get(ed.entity)];
  const own = ed.data.layers.includes("arguments");
  return [
    mention ? el("div.card", {},
      el("h3", {}, `Arguments of “${mention.text}”`),
      mention.arguments.map((argument) => el("p.line.argument", {},
        actionButton(ed, argument.entity === ed.entity ? ".row.on" : ".row", {}, () => ed.selectEntity(argument.entity),
          el("b", {}, argument.role), el("span.body", {}, argument.text, " ", stray(mention.strays.includes(argument.role), [argument.role]))),
        actionButton(ed, ".tiny", { "aria-label": `Remove ${argument.role} ${argument.text}` },
          () => edit(ed, { op: "detach", mention: mention.id, role: argument.role, entities: [argument.entity] }), "Remove"))),
      el("p", {}, keyButton(ed, "r", ed.words.length || entity ? "Give the selection a role" : "Add an argument")))
      : el("div.card", {}, el("h3", {}, "Arguments and entities"), el("p", {}, "Click an event to see who took part, or an underlined entity to change it.")),
    ed.words.length > 0 && el("div.card", {}, el("h3", {}, `“${ed.words.map(ed.text.spell).join(" ")}”`),
      el("p.line.wrap", {}, keyButton(ed, "a", "Add an entity"), entity && keyButton(ed, "e", `Make this the span of ${quote(ed)}`))),
    entity && entityCard(ed, entity),
    !own && ed.data.suggests && el("p.quiet.small", {}, "These are the resolver's guesses. Your first change makes them part of your version."),
  ];
}

function entityCard(ed, entity) {
  const mates = entity.chain ? [...ed.layer.entities.values()].filter((other) => other.chain === entity.chain && other !== entity) : [];
  const visit = (other) => () => { ed.selectEntity(other.id); ed.page.showWord(other.words[0]); };
  return el("div.card.entity-card", {},
    el("div.line", {}, el("h3.grow", {}, chainMark(entity), " ", entity.text), spanButtons(ed)),
    el("p.line.wrap", {}, keyButton(ed, "t", entity.type || "no type"), stray(entity.stray), keyButton(ed, "m", "Same as…")),
    mates.length > 0 && el("p.mates", {}, el("b", {}, "Same as "), mates.map((other) => actionButton(ed, ".chip", {}, visit(other), other.text))));
}
