// The text pane: mentions to click, and words to select.
import { reveal } from "../dom.js";
import { drawText } from "../text.js";

// `on` has mention(id, event) and words(indexes, extend).
export function createPage(pane, on) {
  let drawn = null;
  let lit = [];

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
    if (dragged.length) on.words(dragged, extend);
    else if (word && (extend || !word.closest(".mention"))) on.words([Number(word.dataset.word)], extend);
    else return;
    event.stopPropagation();
  }, true);

  return {
    draw(blocks) {
      const top = pane.scrollTop;
      drawn = drawText(pane, blocks, on.mention);
      pane.scrollTop = top;
    },
    paint(look, missed, words) {
      for (const [node, name] of lit) node.classList.remove(name);
      drawn.paint(look);
      const chosen = words.flatMap((word) => [...pane.querySelectorAll(`[data-word="${word}"]`)]);
      const gold = missed.flatMap((id) => drawn.marks.get(id) ?? []);
      lit = [...chosen.map((node) => [node, "chosen"]), ...gold.map((node) => [node, "missed"])];
      for (const [node, name] of lit) node.classList.add(name);
    },
    show: (ids) => reveal(pane, ids.map((id) => drawn.element(id))),
    showWord: (word) => reveal(pane, [pane.querySelector(`[data-word="${word}"]`)]),
    clearDrag: () => document.getSelection().removeAllRanges(),
    firstVisible(ids) {
      const top = pane.getBoundingClientRect().top;
      return ids.find((id) => drawn.element(id)?.getBoundingClientRect().top >= top) ?? ids[0];
    },
  };
}
