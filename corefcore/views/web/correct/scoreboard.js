// Full and partial scores of the document and the collection, and AVG over the edits so far.
import { el, plural } from "../dom.js";

const SCORE_GROUPS = ["Coreference", "Subevents", "Members"];

function scoreCell(cell, before, group, index) {
  const change = cell.f === null || !before ? 0 : cell.f - (before.f ?? 0);
  const [look, arrow] = change > 0 ? ["right", "▲"] : ["wrong", "▼"];
  const name = group ? `${SCORE_GROUPS[group]} ${cell.name}` : cell.name;
  return el(index ? "td" : "td.first", { title: cell.help, "data-metric": name },
    cell.f === null ? el("span.value.undefined", {}, "undefined") : [
      el("span.value", {}, cell.f.toFixed(1)),
      el(`span.change.${look}`, {}, Math.abs(change) >= 0.05 && arrow + Math.abs(change).toFixed(1)),
    ]);
}

function scoreChart(curve) {
  const [width, height, pad] = [100, 44, 3];
  const values = curve.map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [first, last] = [curve[0][0], curve.at(-1)[0]];
  const points = curve.map(([revision, value]) => [
    pad + (width - 2 * pad) * (last > first ? (revision - first) / (last - first) : 0),
    height - pad - (height - 2 * pad) * (high > low ? (value - low) / (high - low) : 0.5),
  ]);
  const shape = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const entry of Object.entries(attributes)) node.setAttribute(...entry);
    return node;
  };
  const summary = `This document's AVG over your edits: from ${values[0].toFixed(1)} to ${values.at(-1).toFixed(1)}`;
  const chart = shape("svg", { width, height, role: "img", "aria-label": summary });
  chart.append(shape("polyline", { points: points.join(" ") }), shape("circle", { cx: points.at(-1)[0], cy: points.at(-1)[1], r: 2.5 }));
  return el("div.chart", { title: summary }, chart, el("div.quiet", {}, `AVG, ${plural(last - 1, "edit")}`));
}

export function drawScores(scores, before) {
  if (!scores) return el("p.quiet", {}, "Scores appear here once you start, and follow every edit.");
  if (!scores.document) return el("p.quiet", {}, "No scores: there is neither gold to show nor a resolver's output to compare with.");
  const earlier = before?.against === scores.against ? before : null;
  const cells = (scope) => scores[scope].map((group, g) => group.map((cell, i) => scoreCell(cell, earlier?.[scope]?.[g][i], g, i)));
  const columns = scores.document.flat().length;
  const pooledHelp = `Pooled over the documents of “${scores.name}” that you have started and that are scored the same way. `
    + `${scores.finished} of its ${scores.size} are done.`;
  return [
    el(`table.against-${scores.against}`, {},
      el("tr.groups", {}, el("th"), scores.document.map((group, g) => el("th.first", { colspan: group.length },
        SCORE_GROUPS[g], !g && el("span.caption", {}, `: ${scores.caption}`)))),
      el("tr.names", {}, el("th"), scores.document.map((group) => group.map((cell, i) =>
        el(i ? "th" : "th.first", { title: cell.help.split("\n")[0] }, cell.name)))),
      el("tr", { "data-scope": "document" }, el("th", {}, "Document"), cells("document")),
      el("tr", { "data-scope": "collection" },
        el("th", { title: pooledHelp }, "Collection", !scores.waiting && el("span.quiet", {}, ` ${scores.pooled}/${scores.size}`)),
        scores.collection ? cells("collection") : el("td.first.quiet", { colspan: columns }, `Scoring ${plural(scores.waiting, "more document")}…`))),
    scores.curve.length > 0 && scoreChart(scores.curve),
  ];
}
