import { el, fill, mountOnce } from "./dom.js";

function tableRow(cells, tag) {
  return el("tr", {}, cells.map((cell) => {
    const { text, span, help, look } = typeof cell === "string" ? { text: cell } : cell;
    return el(tag, { colspan: span, class: look }, help ? el("span.term", { title: help }, text) : text);
  }));
}

export default (first) => mountOnce(first, (root) => ({
  update: ({ head, rows }) => fill(root, el("div.pane", { tabindex: 0, role: "group", "aria-label": "Table" }, el("table.figures", {},
    el("thead", {}, head.map((row) => tableRow(row, "th"))),
    el("tbody", {}, rows.map((row) => tableRow(row, "td")))))),
}));
