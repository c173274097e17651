// Which key presses are the editor's, and when they may act.
import { menuIsOpen } from "../dom.js";
import { pressKey, pressTypeKey, repeats } from "./commands.js";

const READING_MS = 350; // a key pressed sooner than this after a refusal was not an answer to it
const EDITOR_KEYS = ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "Escape", "Enter", "Delete", "Backspace"];
const OTHERS = "input:not([type=checkbox]), textarea, select, [contenteditable], [role=listbox], [role=menu], :popover-open";

function keyOf(event) {
  const altGraph = event.ctrlKey && event.altKey;
  if ((event.ctrlKey || event.metaKey) && !altGraph) return { z: event.shiftKey ? "U" : "u", y: "U" }[event.key.toLowerCase()];
  if (event.altKey && !altGraph && /^(Arrow|[a-z]$)/.test(event.key)) return undefined;
  return [...event.key].length === 1 || EDITOR_KEYS.includes(event.key) ? event.key : undefined;
}

export function listenForKeys(ed, root, channel) {
  addEventListener("keydown", (event) => {
    const path = /** @type {HTMLElement[]} */ (event.composedPath());
    const take = () => { event.preventDefault(); event.stopPropagation(); };
    if (event.isComposing || !root.isConnected || !ed.where) return;
    if (path[0] === ed.prompt?.input) {
      event.stopPropagation();
      if (!ed.prompt.control(event.key)) return;
      take();
      return channel.drain();
    }
    if (menuIsOpen() || path.some((node) => node.matches?.(OTHERS))) return;
    const type = event.altKey && !event.ctrlKey && ed.parts.labels?.types.find(({ key }) => key && [`Key${key.toUpperCase()}`, `Digit${key}`].includes(event.code));
    const key = type ? event.key : keyOf(event);
    const activates = ["Enter", " "].includes(key) && path[0].matches?.("input, button:focus-visible, a:focus-visible");
    if (!key || activates || (key === "Escape" && root.querySelector(":popover-open"))) return;
    take();
    if (ed.problem) {
      const option = ed.problem.options[key - 1];
      if ((option || key === "Escape") && event.timeStamp - ed.problem.since > READING_MS) ed.answerProblem(option);
      else ed.ignore(1);
    } else if (event.repeat && !ed.prompt && !repeats(key)) return;
    else if (type) channel.enqueue(() => ed.prompt || pressTypeKey(ed, type.name));
    else if (event.ctrlKey || event.metaKey) channel.enqueue(() => ed.prompt || pressKey(ed, key));
    else channel.enqueue(() => pressKey(ed, key, event.shiftKey, event.code));
  }, true);
}
