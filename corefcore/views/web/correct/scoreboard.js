// The few scores that matter while correcting, and AVG over the edits so far.
import { el, plural } from "../dom.js";
import { allScores, scoreFigure, seenNote } from "../scores.js";

function scoreChart(curve) {
  const [width, height, pad] = [90, 26, 3];
  const values = curve.map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [first, last] = [curve[0][0], curve.at(-1)[0]];
  const points = curve.map(([revision, value]) => [
    pad + (width - 2 * pad) * (last > first ? (revision - first) / (last - first) : 0),
    height - pad - (height - 2 * pad) * (high > low ? (value - low) / (high - low) : 0.5),
  ]);
  const shape = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const summary = `This document's AVG over your edits: from ${values[0].toFixed(1)} to ${values.at(-1).toFixed(1)}`;
  const chart = shape("svg", { width, height, role: "img", "aria-label": summary });
  chart.append(shape("polyline", { points: points.join(" ") }), shape("circle", { cx: points.at(-1)[0], cy: points.at(-1)[1], r: 2.5 }));
  return el("div.chart", { title: summary }, chart);
}

/** @param {import("payloads").Board} scores @param {import("payloads").Board} before */
export function drawScores(scores, before, participants) {
  if (!scores) return el("span.quiet", {}, "Scores appear here once you start, and follow every edit.");
  if (!scores.document) return el("span.quiet", {}, "No scores: there is no gold to show, and no resolver's output to compare with.");
  const earlier = before?.against === scores.against ? before : null;
  const figure = (scope, group, index, name) => {
    const cell = scores[scope][group].cells[index];
    return el("span.score", { title: `${cell.help} ${cell.detail}`, "data-metric": cell.name },
      el("span.name", {}, name ?? cell.name), scoreFigure(cell, earlier?.[scope]?.[group]?.cells[index]));
  };
  const main = scores.document[0].cells;
  const groups = (scope, name) => (scores[scope] ?? []).map(({ title, cells }, g) => [`${name}: ${title.toLowerCase()}`, cells, earlier?.[scope]?.[g]?.cells]);
  return [
    el(`div.scores.against-${scores.against}`, {},
      el("span.scope", { "data-scope": "document" }, main.map((cell, index) => cell.main && figure("document", 0, index)),
        participants && scores.document[3] && figure("document", 3, 0)),
      scores.against === "gold" && main.some((cell) => cell.same_as_gold) && el("b.right.same", {}, "✓ Same as gold"),
      el("span.scope", { "data-scope": "collection" }, scores.collection
        ? figure("collection", 0, 0, `AVG of ${plural(scores.pooled, "started document")}`)
        : el("span.quiet", {}, `Scoring ${plural(scores.waiting, "more document")}…`)),
      seenNote(scores.seen),
      allScores([...groups("document", "This document"), ...groups("collection", scores.name)]).nodes,
      el("span.caption", {}, scores.caption)),
    scores.curve.length > 1 && scoreChart(scores.curve),
  ];
}
