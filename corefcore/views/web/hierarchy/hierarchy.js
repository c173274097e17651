// The Hierarchy screen: the text beside its tree. Selecting in one shows it in the other.
import { el, fill, fillWindow, listenForKeys, mountOnce, refill, reveal } from "../dom.js";
import { createReporter } from "../place.js";
import { createReading } from "../reading.js";
import { describeMention } from "../run.js";
import { allScores, scoreFigure, seenNote } from "../scores.js";
import { dragRows, hopperLabel } from "../tree.js";
import { keyButton, linkCard, summaryCard } from "./card.js";
import { indexForest, isMissing } from "./forest.js";
import { drawRows } from "./rows.js";

const PATIENCE_MS = 8000;
const bare = ({ kind, parent, child }) => ({ kind, parent, child });

function createHierarchy(root) {
  const reporter = createReporter(root);
  /** @type {import("./forest.js").Forest} */
  let forest;
  let data, reading, blocks, scoresBefore, parameters;
  let [selection, chosenKind, carried, pending, problem] = [[], null, null, null, null];

  const [scores, tools, text, status] = [el("div.scores"), el("span.tools"), el("div"), el("div.status", { role: "status" })];
  const outline = el("div.outline", { tabindex: 0, role: "group", "aria-label": "The hierarchy. Use the arrow keys" });
  const [body, buttons] = [el("div.body", { "data-part": "evidence", "aria-live": "polite", tabindex: 0 }), el("div.actions")];
  const least = el("output");
  const slider = el("input", { type: "range", step: 5, oninput: () => (least.value = `${slider.value}%`), onchange: () => set("confidence", Number(slider.value) ? slider.value : "", true) });
  const missing = el("input", { type: "checkbox", onchange: () => (set("missing", missing.checked ? "" : "off"), drawTreePane(), draw()) });
  const missingSwitch = el("label", { title: "Also show the links that only gold has" }, missing, "Missing links");
  const halves = el("div.halves", {}, text, el("div.beside", {},
    el("div.pane.figure", {}, el("div.bar", {}, el("label", {}, "Hide links below", slider, least), el("span.tools", {}, missingSwitch)), outline),
    el("div.pane.card", {}, body, buttons, status)));
  fill(root, el("div.hierarchy", {}, el("div.strip", { "data-part": "scores" }, scores, tools), halves));
  dragRows(outline, (row, target) => reparent(row.place.at(-1), target?.place.at(-1), row.link?.kind ?? "subevent", row.link ? [row.link] : []));

  const rows = () => [...outline.querySelectorAll(".node")];
  const hopperIds = (ids) => String(ids.map((id) => forest.hopperOf.get(id).id));
  const currentRow = () => rows().find((row) => String(row.place) === hopperIds(selection)) ??
    rows().find((row) => row.place.at(-1) === hopperIds(selection.slice(-1)) && !row.matches(".missing"));

  function set(name, value, urgent = false) {
    parameters[name] = value;
    reporter.report({ parameters: { [name]: value } }, urgent);
  }

  function focus() {
    const [child, parent] = selection.toReversed().map((id) => forest.hopperOf.get(id));
    const joining = parent && forest.between(parent.id, child.id);
    const kind = chosenKind ?? joining?.kind ?? "subevent";
    const link = joining && forest.links.find((each) => each.kind === kind && each.parent === parent.id && each.child === child.id);
    return { child, parent, kind, link };
  }

  function select(ids, urgent = false) {
    [selection, chosenKind, problem] = [ids, null, null];
    reporter.report({ selection }, urgent);
    draw();
  }

  function click(ids, event) {
    if (carried) drop(ids.at(-1));
    else if (event.shiftKey && selection.length && hopperIds(selection.slice(-1)) !== hopperIds(ids.slice(-1))) select([selection.at(-1), ids.at(-1)], true);
    else select(ids, true);
  }

  // One edit at a time: the next must be made on what this one leads to.
  function send(request, after = () => {}) {
    if (pending) return;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    pending = { id, after, timer: setTimeout(() => fill(status, el("b.wrong", {}, "Not saved: the server does not answer. Reload to see where things stand.")), PATIENCE_MS) };
    problem = null;
    reporter.ask("edit", { id, seen: data.revision, layer: data.layer, request });
    draw();
  }

  const change = (remove, add, after) => send({ type: "Change", remove: remove.map(bare), add: add.map(bare) }, after);

  function reparent(child, target, kind, old = forest.above(child)) {
    const parent = forest.hopperOf.get(target)?.id;
    if (forest.hopperOf.get(target)?.ghost || (!parent && !old.length)) return draw();
    change(old.filter((link) => link.parent !== parent), parent ? [{ kind, parent, child }] : [], () => select(parent ? [parent, child] : [child]));
  }

  function drop(target) {
    const { id, kind } = carried;
    carried = null;
    reparent(id, target, kind);
  }

  function review(after = currentRow()) {
    const all = rows();
    const next = [...all.slice(all.indexOf(after) + 1), ...all].find((row) => row.link?.proposed && row !== after);
    return next?.place ?? [];
  }

  /** What can be done now. The buttons and the keys both come from this list. */
  function actions() {
    const { child, parent, kind, link } = focus();
    if (!data.editable) return [];
    if (problem) return problem.remedies.map((label, choice) => ({ key: String(choice + 1), label, run: () => send({ type: "Remedy", choice }) }));
    if (carried) return [{ key: "Enter", label: "Put it here", primary: true, run: () => drop(selection.at(-1)) }, { key: "Esc", label: "Cancel", run: cancel }];
    const proposed = [...forest.own, ...forest.hidden].filter((each) => each.proposed);
    if (!child) {
      return [
        forest.own.some((each) => each.proposed) && { key: "q", label: "Review the links in turn", primary: true, run: () => select(review()) },
        forest.hidden.length > 0 && { label: `Reject the ${forest.hidden.length} hidden`, run: () => change(forest.hidden, []) },
        proposed.length > 0 && { label: "Start with none", title: "Reject every link that you have not accepted", run: () => change(proposed, []) },
      ].filter(Boolean);
    }
    if (child.ghost || parent?.ghost) return [];
    const [made, next] = [link && !isMissing(link), review()];
    const onward = (rest) => () => select(link.proposed ? forest.selectionOf(next) : rest);
    const elsewhere = parent && !made && forest.above(child.id).some((each) => each.parent !== parent.id);
    const carry = (as) => () => {
      carried = { id: child.id, kind: as };
      draw();
    };
    return [
      made && link.proposed && { key: "y", label: "Accept", primary: true, run: () => change([], [link], onward(selection)) },
      made && { key: "n", label: link.proposed ? "Reject" : "Remove", run: () => change([link], [], onward([child.id])) },
      made && { key: "r", label: "Reverse", run: () => send({ type: "Reverse", link: bare(link) }, () => select(selection.toReversed())) },
      elsewhere && { key: "m", label: "Move here", primary: true, run: () => reparent(child.id, parent.id, kind) },
      parent && !made && { key: "y", label: "Add link", primary: !elsewhere, run: () => change([], [{ kind, parent: parent.id, child: child.id }]) },
      { key: "p", label: "Part of…", title: "Make it a subevent of another event", run: carry("subevent") },
      { key: "i", label: "Member of…", title: "Make it one instance of a collection", run: carry("member") },
      next.length > 0 && { key: "q", label: "Next", title: "The next link to review", run: () => select(next) },
    ].filter(Boolean);
  }

  function history() {
    return ["undo", "redo"].filter((action) => data.editable && data[action]).map((action) =>
      ({ key: action === "undo" ? "u" : "U", label: action === "undo" ? "Undo" : "Redo", title: data[action], run: () => send({ type: "Travel", action }) }));
  }

  function cancel() {
    const back = carried ? forest.selectionOf([carried.id]) : problem ? selection : [];
    carried = null;
    select(back);
  }

  function drawTreePane() {
    slider.parentElement.hidden = !forest.hidden.length && forest.links.every((link) => link.confidence === null);
    missingSwitch.hidden = !forest.links.some(isMissing);
    fill(outline, drawRows(forest, missing.checked ? forest.links : forest.own, { draggable: data.editable, onRow: click }));
  }

  function drawScores() {
    const groups = Object.entries(forest.scores ?? {}).map(([title, cells]) => /** @type {[string, any, any]} */ ([title, cells, scoresBefore?.[title]]));
    const main = ([title, [cell], before]) => cell.f !== null && el("span.score", { title: `MUCp. ${cell.help} ${cell.detail}`, "data-metric": title },
      el("span.name", {}, title), scoreFigure(cell, before?.[0]));
    const scored = groups.slice(0, 2).filter(([, [cell]]) => cell.f !== null);
    refill(scores, scored.map(main), groups.length > 0 && !scored.length && el("span.quiet", {}, groups[0][1][0].detail), scored.length > 0 && scored.every(([, [cell]]) => cell.same_as_gold) && el("b.right", {}, "✓ Same as gold"),
      groups.length > 0 && [seenNote(data.seen), allScores(groups).nodes], el("span.caption", {}, data.caption));
  }

  function draw() {
    const now = focus();
    const { child, parent, link } = now;
    const row = currentRow();
    // The mentions that the evidence speaks of, unless another was clicked in the text.
    const ends = link?.evidence ? [link.evidence.parent, selection[1] === child.id ? link.evidence.child : selection[1]] : selection;
    const ids = (hopper) => hopper?.mentions.map(({ id }) => id) ?? [];
    reading.show({
      look: (id) => ({ number: forest.hopperOf.get(id).number, selected: forest.hopperOf.get(id) === child, classes: [forest.hopperOf.get(id) === parent && "linking"], title: describeMention(forest.mention.get(id)) }),
      arrows: link ? [{ from: ends[1], to: ends[0], look: link.status === "spurious" && "wrong" }] : [],
      focus: ends,
      ticks: [...ids(parent), ...ids(child)],
    });
    for (const [id, nodes] of reading.text.marks) {
      for (const node of forest.hopperOf.has(id) ? nodes : []) node.classList.toggle("ghost-words", [child, parent].includes(forest.hopperOf.get(id)));
    }
    for (const each of rows()) {
      for (const name of ["current", "selected"]) each.classList.toggle(name, each === row);
      each.classList.toggle("carried", each.place.at(-1) === carried?.id);
    }
    reveal(outline, [row?.link && row.closest("ul").previousElementSibling, row]);
    refill(body, problem ? [el("h3", {}, "Not changed"), el("p", { role: "alert" }, problem.message)]
      : carried ? [el("h3", {}, hopperLabel(forest.hopperOf.get(carried.id)), `is a ${carried.kind} of…`, child && child.id !== carried.id && hopperLabel(child)), el("p", {}, "Click its parent in the tree or the text, or go there with the arrow keys.")]
        : child ? linkCard(forest, now, { onKind: (kind) => ((chosenKind = kind), draw()), onParent: (id) => select([id, selection.at(-1)].filter(Boolean)) })
          : summaryCard(forest, data.editable));
    refill(buttons, actions().map(keyButton));
    refill(tools, history().map(keyButton), el("button", { onclick: () => reporter.ask("save"), title: "The text and the tree as pictures" }, "Save…"));
    fill(status, pending ? "Saving…" : data.status).title = data.status;
    root.dataset.state = pending ? "saving" : "saved";
  }

  const stopListening = listenForKeys(root, (key) => {
    const [all, by] = [rows().filter((row) => !carried || !row.matches(".missing, .ghost")), { ArrowDown: 1, ArrowUp: -1 }[key]];
    const action = [...actions(), ...history()].find((each) => each.key === key);
    if (by) select(all[Math.max(0, all.indexOf(currentRow()) + by)]?.place ?? selection);
    else if (key === "Escape") cancel();
    else if (action) action.run();
    else return false;
    return true;
  });

  return {
    update(latest, component) {
      const moved = reporter.follow(component);
      if (moved) [parameters, selection, carried, problem, chosenKind] = [{ ...latest.place.parameters }, latest.place.selection, null, null, null];
      const changed = latest.view.id !== forest?.id;
      if (changed) [scoresBefore, forest] = [moved ? null : forest.scores, indexForest(latest.view)];
      data = latest;
      if (blocks !== (blocks = JSON.stringify([forest.blocks, [...forest.mention.values()]]))) {
        reading?.destroy();
        reading = createReading(forest.blocks, forest.mention, { onMention: (id, event) => click(forest.selectionOf([id]), event), onLabels: (on) => set("labels", on ? "on" : "") });
        halves.firstChild.replaceWith(reading.node);
      }
      if (moved || changed) {
        selection = moved || !selection.every((id) => forest.hopperOf.has(id)) ? forest.selectionOf(selection) : selection;
        [slider.value, missing.checked] = [parameters.confidence || 0, !parameters.missing];
        least.value = `${slider.value}%`;
        reading.showLabels(Boolean(parameters.labels));
        drawTreePane();
        drawScores();
      }
      if (pending && (moved || data.reply?.id === pending.id)) {
        const { after, timer } = pending;
        clearTimeout(timer);
        [pending, problem] = [null, !moved && data.reply.message ? data.reply : null];
        if (!problem && !moved) after();
      }
      draw();
      fillWindow(root);
    },
    destroy() {
      stopListening();
      reporter.destroy();
      reading.destroy();
    },
  };
}

export default (component) => mountOnce(component, createHierarchy);
