import { el } from "../dom.js";

/** @param {string[]} context the words before, the trigger, and the words after */
export function inContext([before, trigger, after], ...more) {
  return el("span.context", {}, before, el("b", {}, trigger), after, more);
}
