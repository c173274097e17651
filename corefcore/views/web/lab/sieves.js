// The Lab's list of sieves. An edit shows at once, and is sent again until the server has made it.
import { el, fill, mountOnce, plural, reveal } from "../dom.js";
import { sieveSettings } from "./settings.js";

/** @typedef {import("payloads").SieveRow} SieveRow */

/** @param {SieveRow[]} rows @param {import("payloads").SieveEdit} edit */
function edited(rows, { sieve, places = 0, fields, remove }) {
  const index = rows.findIndex((row) => row.name === sieve);
  if (index < 0) return rows;
  const others = rows.toSpliced(index, 1);
  return remove ? others : others.toSpliced(Math.max(0, index + places), 0, { ...rows[index], ...fields });
}

/** @param {import("payloads").SieveRecord} [record] */
function recordText(record) {
  if (!record?.links) return el("span.quiet", {}, record ? "no links" : "off");
  return [plural(record.links, "link"), ", ", el("b", {}, `${record.precision.toFixed(0)}%`), " right"];
}

function createList(root) {
  /** @type {import("payloads").SieveList} */
  let view;
  let component, drawn, opened;
  let unheard = [];
  const records = new Map();

  function edit(change) {
    unheard = [...unheard, { ...change, draft: view.draft, number: (unheard.at(-1)?.number ?? view.heard) + 1 }];
    component.setStateValue("edits", unheard);
    draw();
  }

  function open(sieve) {
    opened = sieve;
    draw();
    reveal(root, [root.querySelector(".settings"), records.get(sieve)], 8);
  }

  /** @param {SieveRow} row @param {number} index @param {SieveRow[]} rows */
  function card(row, index, rows) {
    const [sieve, isOpen] = [row.name, opened === row.name];
    const mover = (places, way, arrow) => el("button", {
      "data-control": way, "aria-label": `Move ${row.title} ${way}`, disabled: !rows[index + places], onclick: () => edit({ sieve, places }),
    }, arrow);
    const said = row.conditions.filter((name) => name !== view.always || row.conditions.length === 1);
    records.set(sieve, el("span.record"));
    return el("div.sieve", { "data-sieve": sieve },
      el("div.heading", {},
        el("label", { title: row.title },
          el("input", { type: "checkbox", role: "switch", "data-control": "enabled", checked: row.enabled, onchange: () => edit({ sieve, fields: { enabled: !row.enabled } }) }),
          el("b", {}, `${index + 1}\u2002${row.title}`)),
        records.get(sieve), mover(-1, "up", "↑"), mover(1, "down", "↓"),
        el("button", { "data-control": "edit", "aria-expanded": String(isOpen), onclick: () => open(isOpen ? null : sieve) }, "Edit")),
      isOpen
        ? sieveSettings(row, view, (change) => edit({ sieve, ...change }))
        : el("div.quiet", {}, said.map((name) => view.conditions[name].title).join(" · ")));
  }

  /** The keyboard stays on its control, wherever its sieve has gone; or else near it. */
  function drawCards(rows) {
    const focused = root.querySelector(":focus");
    const [sieve, control] = [focused?.closest(".sieve").dataset.sieve, focused?.dataset.control];
    records.clear();
    fill(root, rows.map(card));
    if (!focused) return;
    const own = records.get(sieve)?.closest(".sieve") ?? root;
    const find = (name) => own.querySelector(`[data-control="${CSS.escape(name)}"]:enabled`);
    (find(control) ?? find("edit"))?.focus();
  }

  function draw() {
    const rows = unheard.reduce(edited, view.rows);
    // New figures alone must not close a menu, or take a slider from under the pointer.
    if (drawn !== (drawn = JSON.stringify([rows, opened]))) drawCards(rows);
    for (const [sieve, node] of records) fill(node, recordText(Object.hasOwn(view.records, sieve) ? view.records[sieve] : undefined));
    root.setAttribute("aria-busy", String(unheard.length > 0));
  }

  root.classList.add("sieves");
  return {
    update(data, latest) {
      [view, component] = [data, latest];
      unheard = unheard.filter(({ draft, number }) => draft === view.draft && number > view.heard);
      draw();
    },
  };
}

export default (first) => mountOnce(first, createList);
