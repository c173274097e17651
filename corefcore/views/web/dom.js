// Helpers for every component. Strings become text nodes, never HTML.

// el("button.primary", {onclick, title, "aria-label": "Next"}, "text", child, [more])
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** As `fill`, but the keyboard's focus stays at its place. @param {HTMLElement} node */
export function refill(node, ...children) {
  const controls = () => /** @type {HTMLElement[]} */ ([...node.querySelectorAll("button:enabled, select, input, summary")]);
  const index = controls().findIndex((control) => control.matches(":focus-visible"));
  fill(node, children);
  if (index >= 0) (controls()[index] ?? controls().at(-1))?.focus({ preventScroll: true });
  return node;
}

/** @param {[string, string][]} options values and labels */
export function picker(label, options, value, onChoose) {
  return el("select", { "aria-label": label, onchange: (event) => onChoose(event.target.value) },
    options.map(([each, text]) => el("option", { value: each, selected: each === value }, text)));
}

export const PALETTE_SIZE = 10; // of views/hoppers.py

/** @param {number} number */
export function hopperColour(number) {
  return `var(--hopper-${(number - 1) % PALETTE_SIZE})`;
}

export function hopperBadge(number) {
  const style = `--hopper:${hopperColour(number)}`;
  return el("span.badge", { style, title: `Hopper ${number}` }, number);
}

// Streamlit calls a component again whenever its data or the theme changes.
// This builds the view once, and afterwards calls its update(data, component).
export function mountOnce(component, create) {
  const parent = component.parentElement;
  parent.view ??= create(parent.appendChild(el("div.root")), component);
  parent.view.update(component.data, component);
  return () => {
    parent.view?.destroy?.();
    parent.querySelector(".root")?.remove();
    parent.view = undefined;
  };
}

// The focus stays on the button that opened it, so a key's path does not tell.
export const menuIsOpen = () => Boolean(document.querySelector("[data-testid=stPopoverBody]"));

// True where a key press belongs to a field, a menu or a dialog and not to the screen.
export function isTyping(event) {
  const field = "input, textarea, select, [contenteditable], [role=dialog], [role=listbox]";
  return menuIsOpen() || event.composedPath().some((node) => node.matches?.(field));
}

/** `press(key, event)` returns whether the key was its own. Returns the way to stop listening. */
export function listenForKeys(root, press) {
  const listening = new AbortController();
  const { signal } = listening;
  let pointed = false;
  // A picker that the mouse has just used would keep the arrow keys for itself.
  /** @type {HTMLElement} */ (document.querySelector(".st-key-toolbar :focus"))?.blur();
  root.addEventListener("pointerdown", () => (pointed = true), { signal });
  root.addEventListener("change", (event) => pointed && event.target.blur(), { signal });
  document.addEventListener("keydown", (event) => {
    pointed = false;
    const presses = ["Enter", " "].includes(event.key) && /** @type {Element} */ (event.composedPath()[0]).matches?.("button, a, summary");
    if (presses || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(event.key, event)) event.preventDefault();
  }, { signal });
  return () => listening.abort();
}

// Scrolls one pane, never the page, just far enough to show the nodes; the last one wins.
export function reveal(pane, nodes, margin = 24) {
  for (const node of nodes.filter(Boolean)) {
    const [frame, box] = [pane.getBoundingClientRect(), node.getBoundingClientRect()];
    if (box.top < frame.top + margin) pane.scrollTop -= frame.top + margin - box.top;
    else if (box.bottom > frame.bottom - margin) pane.scrollTop += box.bottom - frame.bottom + margin;
  }
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

// Makes an element reach the bottom of the window, whatever stands above it.
export function fillWindow(root, reserved = 0) {
  const measure = () => {
    const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? scrollY;
    const above = Math.round(root.getBoundingClientRect().top + scrolled);
    root.style.height = `max(28rem, calc(100vh - ${above + reserved + 12}px))`;
  };
  measure();
  root.watcher ??= setInterval(() => (root.isConnected ? measure() : clearInterval(root.watcher)), 400);
}
