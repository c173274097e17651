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

// True where a key press belongs to a field, a menu or a dialog and not to the screen.
export function isTyping(event) {
  const field = "input, textarea, select, [contenteditable], [role=dialog], [role=listbox]";
  return event.composedPath().some((node) => node.matches?.(field));
}

// Scrolls one pane, never the page, just far enough to show the nodes; the last one wins.
export function reveal(pane, nodes) {
  const margin = 24;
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
