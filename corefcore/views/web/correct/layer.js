// The server's view of a layer, indexed for the questions that the editor asks of it.
import { el } from "../dom.js";

export function indexText(blocks) {
  const places = new Map(); // mention id -> {paragraph, start, end, words}
  const words = new Map(); // word index -> {paragraph, start, end}
  const marks = new Map(); // gold mention id -> word indexes
  for (const block of blocks) {
    const paragraph = block.pieces.map((piece) => piece.text).join("");
    let start = 0;
    for (const piece of block.pieces) {
      const end = start + piece.text.length;
      const own = piece.word === undefined ? [] : [piece.word];
      for (const word of own) words.set(word, { paragraph, start, ...words.get(word), end });
      for (const id of piece.marks ?? []) (marks.get(id) ?? marks.set(id, []).get(id)).push(...own);
      for (const id of piece.mentions ?? []) {
        const place = places.get(id) ?? { paragraph, start, words: [] };
        if (place.paragraph === paragraph) place.end = end;
        place.words.push(...own);
        places.set(id, place);
      }
      start = end;
    }
  }
  const spell = (word) => words.get(word).paragraph.slice(words.get(word).start, words.get(word).end);
  return { places, words, marks, spell };
}

// The words around a place, cut at spaces so that no character is halved.
function snippet({ paragraph, start, end }, reach) {
  let [before, after] = [paragraph.slice(0, start), paragraph.slice(end)];
  if (before.length > reach) before = "…" + before.slice(-reach).replace(/^\S*/, "");
  if (after.length > reach) after = after.slice(0, reach).replace(/\S*$/, "") + "…";
  return [before, el("b", {}, paragraph.slice(start, end)), after];
}

export function indexLayer(data, parts, text) {
  const order = parts.mentions.map((mention) => mention.id);
  const mentions = new Map(parts.mentions.map((mention, position) => [mention.id, { ...mention, position }]));
  const hoppers = (data.hoppers ?? []).map(([ids, number, name]) => ({ ids, number, name }));
  const hopperOf = new Map(hoppers.flatMap((hopper) => hopper.ids.map((id) => [id, hopper])));
  const entities = new Map(parts.entities.map((entity) => [entity.id, entity]));
  const types = new Map(parts.labels.types.map((type) => [type.name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""), type]));
  const goldGroups = new Map();
  for (const id of order) {
    const group = data.gold?.hoppers[id];
    if (group >= 0) goldGroups.set(group, [...(goldGroups.get(group) ?? []), id]);
  }

  // Other hoppers, best first: by the resolver's probability, then same words, subtype, nearness.
  function candidates(id) {
    const own = mentions.get(id);
    const chances = new Map(parts.likeliest[id] ?? []);
    const rank = (other) => {
      const mention = mentions.get(other);
      const alike = mention.key === own.key;
      const sameWords = mention.text.toLowerCase() === own.text.toLowerCase();
      const chance = alike ? chances.get(other) : undefined;
      const nearness = 1 / (2 + Math.abs(mention.position - own.position));
      return { id: other, alike, chance, merit: chance === undefined ? 2 * Number(alike) + Number(sameWords) + nearness : 4 + chance };
    };
    const best = (a, b) => b.merit - a.merit;
    return hoppers
      .filter((hopper) => hopper !== hopperOf.get(id))
      .map((hopper) => ({ hopper, ...hopper.ids.map(rank).sort(best)[0] }))
      .sort(best);
  }

  // How gold sees a mention: "agrees", "lacks", "differs" (with its `mates` there), or nothing.
  function verdict(id) {
    const group = data.gold?.hoppers[id];
    if (group === undefined) return {};
    if (group < 0) return { gold: "lacks" };
    const [theirs, ours] = [goldGroups.get(group), hopperOf.get(id).ids.filter((m) => data.gold.hoppers[m] >= 0)];
    const same = !data.gold.grouped || (theirs.length === ours.length && ours.every((m) => data.gold.hoppers[m] === group));
    return { gold: same ? "agrees" : "differs", mates: theirs.filter((other) => other !== id) };
  }

  return {
    order, mentions, entities, hoppers, hopperOf, candidates, verdict,
    typeOf: (mention) => types.get(mention.key),
    // The smallest entity on a word; a second click gives the next that holds it.
    entityAt(word, current) {
      const ids = parts.entities.filter(({ words }) => words.includes(word)).sort((a, b) => a.words.length - b.words.length).map(({ id }) => id);
      return ids[(ids.indexOf(current) + 1) % ids.length];
    },
    wordContext: (words) => text.words.has(words[0]) && snippet({ ...text.words.get(words[0]), end: (text.words.get(words.at(-1)) ?? text.words.get(words[0])).end }, 24),
    suggestions: (id) => candidates(id).filter((candidate) => candidate.alike).slice(0, 9),
    quote: (id) => `“${mentions.get(id).text}”`,
    context: (id, reach) => (text.places.has(id) ? snippet(text.places.get(id), reach) : mentions.get(id).text),
    title: (hopper) => hopper.name ?? [...new Set(hopper.ids.map((id) => mentions.get(id).text))].join(", "),
  };
}
