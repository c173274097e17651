// What a page shows now, and where it can be clicked. For test_random_walk.py.
() => {
  const MENU = "[role=dialog], [data-testid=stPopoverBody]";
  const CONTROLS = "button:enabled, label:has(input:enabled), [role=combobox], [role=option], [role=tab], summary, .mention, .node, .pip";
  const roots = [document, ...[...document.querySelectorAll("[data-testid=stMain] *, [role=dialog] *")].flatMap((node) => node.shadowRoot ?? [])];
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);

  const targets = all(CONTROLS).flatMap((node) => {
    const [box, root] = [node.getClientRects()[0], node.getRootNode()];
    const [x, y] = box ? [box.left + Math.min(box.width / 2, 14), box.top + box.height / 2] : [-1, -1];
    const host = root.host ?? node;
    if (!node.contains(root.elementFromPoint(x, y)) || host.closest("header, [data-testid^=stToast], [data-testid=stElementToolbar]")) return [];
    const part = node.matches("[role=option]") ? "option" : host.closest(MENU) ? "menu" : host.closest(".st-key-toolbar") ? "toolbar" : "screen";
    const name = `${node.ariaLabel ?? ""} ${node.textContent}`.trim().slice(0, 60);
    return /^(Help for|Open$)/.test(name) ? [] : [{ part, x, y, name }];
  });
  const toolbar = document.querySelector(".st-key-toolbar");
  const choice = (node) => (node.type === "checkbox" ? String(node.checked) : node.value);
  return {
    address: location.href,
    targets,
    canGoBack: navigation.canGoBack,
    exceptions: all("[data-testid=stException]").length,
    menus: [...(toolbar?.querySelectorAll("[data-testid=stPopoverButton] p, [aria-checked=true] p") ?? [])].map((node) => node.textContent),
    choices: Object.fromEntries([...(toolbar?.querySelectorAll("input") ?? [])].map((node) => [node.ariaLabel, choice(node)])),
    figures: all(".score[data-metric]").map((node) => `${node.dataset.metric} ${node.querySelector(".value")?.textContent}`),
  };
}
