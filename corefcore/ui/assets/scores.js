// Draws the cells of ui/scores.py, each with its change since the cells in `before`.
function scoreStrip(cells, before, caption) {
  const draw = (cell, index) => {
    const change = cell.f === null || !before ? 0 : cell.f - (before[index].f ?? 0);
    const [look, arrow] = change > 0 ? ["right", "▲"] : ["wrong", "▼"];
    return el("span.score", { title: cell.help, "data-metric": cell.name },
      el("span.name", {}, cell.name),
      cell.f === null ? el("span.value.undefined", {}, "undefined") : el("span.value", {}, cell.f.toFixed(1)),
      el(`span.change.${look}`, {}, Math.abs(change) >= 0.05 && arrow + Math.abs(change).toFixed(1)));
  };
  return el("div.scores", {}, cells.map(draw), caption && el("span.caption", {}, caption));
}
