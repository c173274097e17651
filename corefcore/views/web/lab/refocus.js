// Gives the keyboard back to the Lab's button that moved a sieve, now that its row is drawn anew.
import { mountOnce } from "../dom.js";

export default (first) => mountOnce(first, () => ({
  update({ row, direction }) {
    if (row === null || document.activeElement !== document.body) return;
    const card = document.querySelectorAll('[class*="st-key-lab-sieve-"]')[row];
    const button = (way) => card?.querySelector(`[class*="st-key-lab-move-${way}"] button:enabled`);
    /** @type {HTMLElement} */ (button(direction) ?? button(""))?.focus({ preventScroll: true });
  },
}));
