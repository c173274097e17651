// Each metric's arithmetic, as views/worked.py gives it.
import { el } from "../dom.js";
import { scoreFigure } from "../scores.js";

function fraction(top, bottom) {
  return el("span.fraction", {}, el("span", {}, top), el("span", {}, bottom));
}

/** @param {import("payloads").Working} working */
function line({ name, meaning, terms, top, bottom, counted, percent }) {
  const sum = terms.map((/** @type {any} */ [over, under], index) => [index > 0 && " + ", under === 1 ? String(over) : fraction(String(over), String(under))]);
  return el("div.working", {},
    el("div", {}, el("b", {}, name), el("small.quiet", {}, meaning), counted.length > 0 && el("small", {}, counted.join(", "))),
    el("div.sum", {}, terms.length > 1 && [fraction(sum, String(bottom)), "="], el("span.result", {}, fraction(String(Number(top.toFixed(2))), String(bottom))), "=",
      percent ? el("b", {}, percent) : el("span.quiet", { title: "The scorer takes 0." }, "nothing to count")));
}

/** @param {import("payloads").ScoreCell[]} cells @param {Record<string, import("payloads").Working[]>} workings */
export function drawWorkings(cells, before, workings) {
  return el("div.metrics", {}, cells.map((cell, index) => workings[cell.name] && el("section.pane.metric", { "data-working": cell.name },
    el("h3", {}, cell.name, el("small.quiet", {}, cell.help), el("span.total", {}, scoreFigure(cell, before?.[index]))),
    el(workings[cell.name].length > 2 ? "div.lines.paired" : "div.lines", {}, workings[cell.name].map(line)))));
}
