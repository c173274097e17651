// Draws the nodes and edges of views/graphs.py with vis-network.
import { el, hopperColour, PALETTE_SIZE } from "./dom.js";

const READABLE_ZOOM = 0.72;
const LABEL_SPOTS = [0.5, 0.38, 0.62, 0.27, 0.73]; // along an edge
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
    hidden: Boolean(look.hidden || node.away),
    away: false,
    color: { border, background },
    borderWidth: selected ? 3.5 : bold ? 2.5 : 1.2,
    shapeProperties: { borderRadius: 5 },
    font: { color: look.quiet ? theme.quiet : theme.ink, size: 15, face: theme.font },
  };
}

function styleEdge(edge, look, theme) {
  const colour = theme[look.colour] ?? (look.bold ? theme.ink : theme.quiet);
  return {
    ...edge,
    hidden: Boolean(look.hidden),
    color: { color: colour, inherit: false },
    width: look.bold ? 3.5 : 1.8,
    arrows: { to: { enabled: true, scaleFactor: look.bold ? 0.55 : 0.7 } },
  };
}

// A loose node or two shown on their own come up to the first free row.
function gatherLoose(nodes, nodeLook) {
  const loose = nodes.filter((node) => node.loose);
  const shown = loose.filter((node) => !nodeLook(node).hidden);
  if (shown.length > 2) return nodes;
  return nodes.map((node) => (shown.includes(node) ? { ...node, x: 80 + 190 * shown.indexOf(node), y: loose[0].y } : node));
}

// Two ends too far apart to read together are brought closer, by leaving out the rows between them.
function closeGap(nodes, focus, room) {
  const heights = nodes.filter((node) => focus.includes(node.id)).map((node) => node.y);
  const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
  if (bottom - top <= room) return nodes;
  return nodes.map((node) => (node.y >= bottom ? { ...node, y: node.y - bottom + top + 90 } : { ...node, away: node.y > top }));
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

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
    network.on("click", ({ nodes: [node], edges: [edge], event }) => {
      if (node !== undefined) onNode(node, event.srcEvent);
      else if (edge !== undefined) onEdge(edge);
      else onBlank?.();
    });
    network.on("doubleClick", ({ nodes: [node] }) => node === undefined && frame(true));
    network.on("afterDrawing", drawNumbers);
    network.on("afterDrawing", drawLabels);
    element.querySelector("[tabindex]")?.removeAttribute("tabindex"); // the pickers and the card do its work for a keyboard
    for (const [name, cursor] of [["hover", "pointer"], ["blur", ""]]) {
      for (const kind of ["Node", "Edge"]) network.on(name + kind, () => (element.style.cursor = cursor));
    }
    resizing.observe(element);
    draw();
  });

  // Colour is never the only signal: a node wears its hopper's number.
  function drawNumbers(pen) {
    for (const node of placed ?? []) {
      const { number, hidden } = latest.nodeLook(node);
      const box = number && !hidden && !node.away && network.getBoundingBox(node.id);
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

  // A label takes the first spot along its edge that is free, or is left out. Bold ones choose first.
  function drawLabels(pen) {
    if (!placed) return;
    const inView = new Set(nodes.get().filter((node) => !node.hidden).map((node) => node.id));
    const taken = [...inView].map((id) => network.getBoundingBox(id)).map((box) => ({ ...box, top: box.top + 5, bottom: box.bottom - 5 }));
    const looks = latest.graph.edges.filter(({ id, from, to }) => network.body.edges[id] && inView.has(from) && inView.has(to)).map((edge) => ({ id: edge.id, ...latest.edgeLook(edge) }));
    for (const { id, label, bold, colour } of looks.filter((look) => !look.hidden).sort((a, b) => b.bold - a.bold)) {
      Object.assign(pen, { font: `${bold ? "bold 14px" : "13px"} ${theme.font}`, textAlign: "center", textBaseline: "middle" });
      const half = pen.measureText(label).width / 2 + 2;
      const spots = LABEL_SPOTS.map((share) => network.body.edges[id].edgeType.getPoint(share));
      const box = spots.map(({ x, y }) => ({ left: x - half, right: x + half, top: y - 8, bottom: y + 7 })).find((spot) => !taken.some((other) => overlap(spot, other)));
      if (!box) continue;
      taken.push(box);
      pen.fillStyle = theme.paper;
      pen.fillRect(box.left, box.top, 2 * half, 15);
      pen.fillStyle = theme[colour] ?? (bold ? theme.ink : theme.quiet);
      pen.fillText(label, box.left + half, box.top + 8);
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
    placed = closeGap(gatherLoose(graph.nodes, nodeLook), latest.focus, Math.max(90, element.clientHeight / READABLE_ZOOM - 100));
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
    const reach = (node) => 16 + 4 * node.label.length;
    const [width, height] = [element.clientWidth, element.clientHeight];
    if (kept.length && (whole || signature !== framed)) {
      framed = signature;
      network.setSize(`${width}px`, `${height}px`);
      const [left, right] = [Math.min(...kept.map((n) => n.x - reach(n))), Math.max(...kept.map((n) => n.x + reach(n)))];
      const [top, bottom] = [Math.min(...kept.map((n) => n.y)) - 56, Math.max(...kept.map((n) => n.y)) + 30];
      const fit = Math.min(LARGEST_ZOOM, (width - 16) / (right - left), (height - 8) / (bottom - top));
      const scale = whole ? fit : Math.max(fit, READABLE_ZOOM);
      const [x, y] = [Math.min((left + right) / 2, left + width / 2 / scale), Math.min((top + bottom) / 2, top + height / 2 / scale)];
      network.moveTo({ scale, position: { x, y } });
    }
    const points = whole ? [] : placed.filter((node) => focus.includes(node.id));
    const corners = points.flatMap((node) => [{ x: node.x - reach(node), y: node.y - 44 }, { x: node.x + reach(node), y: node.y + 24 }]);
    if (corners.map((corner) => network.canvasToDOM(corner)).some(({ x, y }) => x < -1 || y < -1 || x > width + 1 || y > height + 1)) {
      const [xs, ys] = ["x", "y"].map((axis) => corners.map((corner) => corner[axis])).map((values) => [Math.min(...values), Math.max(...values)]);
      const scale = Math.min(Math.max(network.getScale(), READABLE_ZOOM), width / (xs[1] - xs[0]), height / (ys[1] - ys[0]));
      const x = Math.max(width / 2 / scale - 12, xs[1] - width / 2 / scale); // as far left as will show them
      const [half, heights] = [height / 2 / scale, kept.filter((node) => !node.away).map((node) => node.y)];
      const y = Math.max(Math.min((ys[0] + ys[1]) / 2, Math.max(...heights) + 30 - half), Math.min(...heights) - 56 + half); // no blank beyond the rows
      network.moveTo({ scale, position: { x: Math.min(x, xs[0] + width / 2 / scale), y } });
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
