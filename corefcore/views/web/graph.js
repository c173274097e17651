// Draws the nodes and edges of views/graphs.py with vis-network.
import { el, hopperColour, PALETTE_SIZE } from "./dom.js";

const READABLE_ZOOM = 0.62;
const LARGEST_ZOOM = 1.25;

function visLoaded() {
  if (globalThis.vis?.Network) return Promise.resolve();
  return new Promise((done) => addEventListener("vis-loaded", done, { once: true }));
}

// A canvas knows no CSS variables, so the theme's colours are read off an element.
function themeOf(element) {
  const probe = element.appendChild(el("span", { hidden: true }));
  const read = (colour) => {
    probe.style.color = `color-mix(in srgb, ${colour} 100%, transparent)`;
    const channels = getComputedStyle(probe).color.match(/[\d.]+/g).slice(0, 3);
    return `rgb(${channels.map((channel) => Math.round(255 * Number(channel)))})`;
  };
  const theme = { font: getComputedStyle(element).fontFamily };
  for (const name of ["ink", "paper", "wash", "quiet", "accent", "right", "wrong", "warn"]) {
    theme[name] = read(`var(--${name})`);
  }
  theme.faint = read("color-mix(in srgb, var(--ink) 32%, var(--paper))");
  theme.hoppers = Array.from({ length: PALETTE_SIZE }, (_, index) => read(hopperColour(index + 1)));
  theme.tints = theme.hoppers.map((colour) => read(`color-mix(in srgb, ${colour} 24%, var(--paper))`));
  probe.remove();
  return theme;
}

function styleNode(node, look, theme) {
  const { number, selected, bold } = look;
  const border = selected ? theme.ink : number ? theme.hoppers[(number - 1) % PALETTE_SIZE] : look.quiet ? theme.faint : theme.quiet;
  const background = number ? theme.tints[(number - 1) % theme.tints.length] : theme.paper;
  return {
    ...node,
    hidden: Boolean(look.hidden),
    color: { border, background },
    borderWidth: selected ? 3.5 : bold ? 2.5 : 1.2,
    shapeProperties: { borderRadius: 5 },
    font: { color: look.quiet ? theme.quiet : theme.ink, size: 15, face: theme.font },
  };
}

function styleEdge(edge, look, theme) {
  const colour = theme[look.colour] ?? (look.bold ? theme.ink : theme.quiet);
  const font = { color: colour, size: look.bold ? 15 : 13, face: theme.font, align: "horizontal" };
  return {
    ...edge,
    hidden: Boolean(look.hidden),
    label: look.label || " ",
    color: { color: colour, inherit: false },
    width: look.bold ? 3.5 : 1.8,
    arrows: { to: { enabled: true, scaleFactor: look.bold ? 0.55 : 0.7 } },
    font: { ...font, vadjust: edge.short && look.label?.length > 4 ? -13 : 0, strokeWidth: look.label ? 6 : 0, strokeColor: theme.paper },
  };
}

// A loose node or two shown on their own come up to the first free row.
function gatherLoose(nodes, nodeLook) {
  const loose = nodes.filter((node) => node.loose);
  const shown = loose.filter((node) => !nodeLook(node).hidden);
  if (shown.length > 2) return nodes;
  return nodes.map((node) => (shown.includes(node) ? { ...node, x: 80 + 190 * shown.indexOf(node), y: loose[0].y } : node));
}

/** @param {HTMLElement & {network?: any}} element `onNode(id, event)`, `onEdge(id)` and `onBlank()` hear clicks in it. */
export function createGraph(element, { onNode, onEdge, onBlank }) {
  let network, nodes, edges, latest, drawn, framed, theme, placed;
  const sent = new Map();
  const resizing = new ResizeObserver(() => {
    framed = null;
    if (network && element.clientHeight) draw();
  });

  visLoaded().then(() => {
    const { vis } = /** @type {any} */ (globalThis);
    [nodes, edges] = [new vis.DataSet(), new vis.DataSet()];
    network = element.network = new vis.Network(element, { nodes, edges }, {
      autoResize: false,
      physics: false,
      layout: { improvedLayout: false },
      nodes: { chosen: false, margin: 7 },
      edges: { chosen: false, arrowStrikethrough: false },
      interaction: { dragNodes: false, hover: true, selectConnectedEdges: false, zoomSpeed: 0.5 },
    });
    network.on("click", ({ nodes: [node], edges: [edge], items, event }) => {
      const labelled = items?.find((item) => item.edgeId !== undefined)?.edgeId;
      if (node !== undefined) onNode(node, event.srcEvent);
      else if ((edge ?? labelled) !== undefined) onEdge(edge ?? labelled);
      else onBlank?.();
    });
    network.on("doubleClick", ({ nodes: [node] }) => node === undefined && frame(true));
    network.on("afterDrawing", drawNumbers);
    for (const [name, cursor] of [["hover", "pointer"], ["blur", ""]]) {
      for (const kind of ["Node", "Edge"]) network.on(name + kind, () => (element.style.cursor = cursor));
    }
    resizing.observe(element);
    draw();
  });

  // Colour is never the only signal: a node wears its hopper's number.
  function drawNumbers(pen) {
    for (const node of latest?.graph.nodes ?? []) {
      const { number, hidden } = latest.nodeLook(node);
      const box = number && !hidden && network.getBoundingBox(node.id);
      if (!box) continue;
      const [x, y] = [box.left + 6, box.bottom - 6];
      pen.beginPath();
      pen.arc(x, y, 8.5, 0, 2 * Math.PI);
      pen.fillStyle = theme.hoppers[(number - 1) % PALETTE_SIZE];
      pen.fill();
      Object.assign(pen, { fillStyle: "#fff", font: `bold 11px ${theme.font}`, textAlign: "center", textBaseline: "middle" });
      pen.fillText(number, x, y + 1);
    }
  }

  function update(set, prefix, items) {
    set.update(items.filter((item) => {
      const [key, json] = [prefix + item.id, JSON.stringify(item)];
      return sent.get(key) !== json && sent.set(key, json);
    }));
  }

  function draw() {
    if (!network || !latest || !element.isConnected || !element.clientHeight) return;
    const { graph, nodeLook, edgeLook } = latest;
    placed = gatherLoose(graph.nodes, nodeLook);
    const { color, fontFamily } = getComputedStyle(element);
    if (theme?.key !== color + fontFamily) theme = { ...themeOf(element), key: color + fontFamily };
    if (graph !== drawn) {
      for (const set of [edges, nodes, sent]) set.clear();
      [drawn, framed] = [graph, null];
    }
    update(nodes, "node ", placed.map((node) => styleNode(node, nodeLook(node), theme)));
    update(edges, "edge ", graph.edges.map((edge) => styleEdge(edge, edgeLook(edge), theme)));
    frame(false);
  }

  // Fits the nodes that may ever show, so that stepping moves nothing. A graph too large to
  // read whole stays readable instead, and follows the focus.
  function frame(whole) {
    const { nodeLook, focus = [] } = latest;
    const kept = placed.filter((node) => !node.loose || !nodeLook(node).hidden);
    const signature = kept.map((node) => node.id).join();
    const [width, height] = [element.clientWidth, element.clientHeight];
    if (kept.length && (whole || signature !== framed)) {
      framed = signature;
      network.setSize(`${width}px`, `${height}px`);
      const reach = (node) => 16 + 4 * node.label.length;
      const [left, right] = [Math.min(...kept.map((n) => n.x - reach(n))), Math.max(...kept.map((n) => n.x + reach(n)))];
      const [top, bottom] = [Math.min(...kept.map((n) => n.y)) - 48, Math.max(...kept.map((n) => n.y)) + 30];
      const fit = Math.min(LARGEST_ZOOM, (width - 16) / (right - left), (height - 8) / (bottom - top));
      const scale = whole ? fit : Math.max(fit, READABLE_ZOOM);
      const [x, y] = [Math.min((left + right) / 2, left + width / 2 / scale), Math.min((top + bottom) / 2, top + height / 2 / scale)];
      network.moveTo({ scale, position: { x, y } });
    }
    const points = whole ? [] : placed.filter((node) => focus.includes(node.id));
    const outside = points.map((p) => network.canvasToDOM(p)).some(({ x, y }) => x < 12 || y < 12 || x > width - 12 || y > height - 12);
    if (outside) {
      const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
      network.moveTo({ position: { x: mean("x"), y: mean("y") } });
    }
    network.redraw();
  }

  return {
    // {graph, nodeLook(node), edgeLook(edge), focus: node ids}
    show(view) {
      latest = view;
      draw();
    },
    fit: () => placed && frame(true),
    destroy() {
      resizing.disconnect();
      network?.destroy();
    },
  };
}
