// The text pane: mentions to click, and words to select.
import { reveal } from "../dom.js";
import { labelSubtypes } from "../subtypes.js";
import { drawText } from "../text.js";

// `on` has mention(id, event) and words(indexes, extend, dragged).
export function createPage(pane, on) {
  const drawn = drawText(pane, [], on.mention);
  let lit = [];
  let wordNodes = new Map();

  // The browser's own selection, widened to whole words.
  function draggedWords() {
    const root = pane.getRootNode();
    const selection = root.getSelection?.() ?? document.getSelection();
    if (!selection.toString()) return [];
    const ends = root.getSelection ? selection.getRangeAt(0) : selection.getComposedRanges?.({ shadowRoots: [root] })[0] ?? selection.getRangeAt(0);
    const range = new Range();
    range.setStart(ends.startContainer, ends.startOffset);
    range.setEnd(ends.endContainer, ends.endOffset);
    const inside = (node) => range.intersectsNode(node)
      && range.comparePoint(node.firstChild, 1) <= 0
      && range.comparePoint(node.firstChild, node.firstChild.length - 1) >= 0;
    return [...new Set([...pane.querySelectorAll("[data-word]")].filter(inside).map((node) => Number(node.dataset.word)))];
  }

  pane.addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault());
  pane.addEventListener("click", (event) => {
    const extend = event.ctrlKey || event.metaKey;
    const dragged = event.shiftKey ? [] : draggedWords();
    const word = event.target.closest("[data-word]");
    if (dragged.length) on.words(dragged, extend, true);
    else if (word && (extend || !word.closest(".mention"))) on.words([Number(word.dataset.word)], extend);
    else return;
    event.stopPropagation();
  }, true);

  return {
    draw(blocks) {
      drawn.redraw(blocks);
      wordNodes = Map.groupBy(pane.querySelectorAll("[data-word]"), (node) => Number(node.dataset.word));
      for (const node of drawn.marks.get("uncovered") ?? []) node.dataset.uncovered = "";
    },
    label: (mentions, colourOf) => labelSubtypes(pane, mentions, colourOf),
    // `stretches` are [words, class, label].
    paint(look, missed, stretches) {
      for (const [node, name] of lit) {
        node.classList.remove(name);
        delete node.dataset.over;
      }
      drawn.paint(look);
      lit = [
        ...stretches.flatMap(([words, name, label]) => words.flatMap((word) => wordNodes.get(word) ?? []).map((node, index) => [node, name, !index && label])),
        ...missed.flatMap((id) => drawn.marks.get(id) ?? []).map((node) => [node, "missed"]),
      ];
      for (const [node, name, label] of lit) {
        node.classList.add(name);
        if (label) node.dataset.over = label;
      }
    },
    spread: (wide) => pane.classList.toggle("spread", wide),
    show: (ids) => reveal(pane, ids.map((id) => drawn.element(id))),
    showWord: (word) => reveal(pane, wordNodes.get(word) ?? []),
    clearDrag: () => document.getSelection().removeAllRanges(),
    firstVisible(ids) {
      const top = pane.getBoundingClientRect().top;
      return ids.find((id) => drawn.element(id)?.getBoundingClientRect().top >= top) ?? ids[0];
    },
  };
}

export function paintPage(ed) {
  const { layer, participants } = ed;
  const selection = new Set(ed.selection());
  const home = layer.hopperOf.get(ed.cursor);
  const question = ed.question();
  const wordsOf = (id) => layer.entities.get(id)?.words ?? [];
  const missed = Object.keys(ed.data.gold?.missed ?? {});
  const missedWords = new Set(missed.flatMap((id) => ed.text.marks.get(id) ?? []));
  const look = (id) => {
    const [mention, hopper, { gold }] = [layer.mentions.get(id), layer.hopperOf.get(id), layer.verdict(id)];
    const nearlyGold = gold === "lacks" && ed.text.places.get(id)?.words.some((word) => missedWords.has(word));
    return {
      number: participants ? null : hopper.number,
      selected: selection.has(id),
      classes: [!participants && (nearlyGold ? "differs" : gold), id === ed.cursor && "cursor", ed.held.has(id) && "held", hopper === home && "mate",
        (id === question?.mentions[1] || hopper === ed.peeked) && "partner", mention.note && "noted", mention.strays.length && "stray"],
      title: [hopper.name, mention.subtype, mention.realis, mention.note, mention.strays.length && `Not in the scheme: ${mention.strays.join(", ")}`].filter(Boolean).join(" · "),
    };
  };
  const chain = layer.entities.get(ed.entity)?.chain;
  const entities = participants ? [...layer.entities.values()] : [];
  const roles = participants || ed.parts.labels.shows_arguments ? layer.mentions.get(ed.cursor)?.arguments ?? [] : [];
  const stretches = [
    ...entities.map((entity) => [entity.words, chain && entity.chain === chain ? "chained" : "entity"]),
    ...roles.map(({ entity, role }) => [wordsOf(entity), "role", role]),
    ...[ed.entity, ...question?.entities ?? []].map((id) => [wordsOf(id), "picked"]),
    [ed.words, "chosen"],
  ];
  ed.page.spread(Boolean(participants || ed.parts.labels.shows_arguments));
  ed.page.paint(look, participants ? [] : missed, stretches);
}
