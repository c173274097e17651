// The tree's rows: the hierarchies, and under them the events that are in none.
import { el } from "../dom.js";
import { drawTree, hopperLabel } from "../tree.js";
import { isMissing, percent, STATUS } from "./forest.js";

/** A row's `place` is its selection. @param {import("./forest.js").Forest} forest */
export function drawRows(forest, links, { draggable, onRow }) {
  const row = (id, link) => {
    const [hopper, status] = [forest.hopperOf.get(id), STATUS[link?.status]];
    const missing = Boolean(link) && isMissing(link);
    const node = el(`div.node${missing ? ".missing" : ""}${hopper.ghost ? ".ghost" : ""}`,
      { draggable: String(draggable && !missing && !hopper.ghost), onclick: (event) => onRow(node.place, event) },
      hopperLabel(hopper), link && [
        el("span.quiet", {}, link.kind),
        el("span.facts", {},
          el("span.quiet", { title: "How likely the resolver finds this link" }, missing ? "only in gold" : !link.proposed ? "accepted" : link.confidence !== null ? percent(link.confidence) : link.evidence && "by rule"),
          status && el(`b.${status.look}`, { title: `${status.name}: ${link.reason}` }, status.mark)),
      ]);
    return Object.assign(node, { link, place: link ? [link.parent, id] : [id] });
  };
  const linked = new Set(links.flatMap((link) => (isMissing(link) ? [link.parent] : [link.parent, link.child])));
  const loose = forest.hoppers.filter(({ id, ghost }) => !linked.has(id) && !ghost);
  return [
    drawTree(forest.hoppers.map(({ id }) => id).filter((id) => linked.has(id)), links, row, isMissing),
    loose.length > 0 && [el("h4", {}, "Not linked"), el("div.loose", {}, loose.map(({ id }) => row(id)))],
  ];
}
