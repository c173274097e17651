// Reads the data of views/run.py. The state at a step is a fold over the decisions before it.

export const MARKS = { right: "✓", wrong: "✗" };

/** @typedef {ReturnType<typeof indexRun>} Run */
/** @param {import("payloads").RunView} view */
export function indexRun(view) {
  const byId = (/** @type {typeof view.mentions} */ mentions) => new Map(mentions.map((mention) => [mention.id, mention]));
  const sieves = view.passes.filter((pass) => pass.kind === "coreference");
  const gold = view.gold && {
    ...view.gold,
    mention: byId(view.gold.mentions),
    twin: new Map(Object.entries(view.gold.twin)),
    found: new Map(Object.entries(view.gold.twin).map(([ours, theirs]) => [theirs, ours])),
    hopper: new Map(view.gold.hoppers.flatMap((hopper) => hopper.map((id) => [id, hopper]))),
    numbers: new Map(Object.entries(view.gold.numbers)),
    covered: new Set(view.gold.covered),
  };
  const order = new Map(view.mentions.map((mention, index) => [mention.id, index]));
  return { ...view, mention: byId(view.mentions), order, sieves, gold };
}

/** @param {Run} run @param {number} step */
export function stateAt(run, step) {
  const hopper = new Map(run.startHoppers.flatMap((ids) => ids.map((id) => [id, ids])));
  const number = new Map(Object.entries(run.startNumbers));
  for (const decision of run.decisions.slice(0, step)) {
    if (decision.kind !== "coreference") continue;
    const joined = [...new Set([...hopper.get(decision.antecedent), ...hopper.get(decision.mention)])];
    joined.sort((a, b) => run.order.get(a) - run.order.get(b));
    for (const id of joined) {
      hopper.set(id, joined);
      number.set(id, decision.number);
    }
  }
  return { step, hopper, number };
}

/** A mention's own arguments, then those that only the rest of its hopper has. @param {Run} run */
export function argumentsAt(run, state, id) {
  const seen = new Set();
  return [id, ...state.hopper.get(id).filter((other) => other !== id)]
    .flatMap((source) => run.mention.get(source).arguments.map((argument) => ({ ...argument, source })))
    .filter(({ role, text }) => {
      const key = `${role} ${text.toLowerCase()}`;
      return !seen.has(key) && seen.add(key);
    });
}

export function linksOf(run, pass) {
  return run.decisions.slice(pass.first, pass.last);
}

export function passLabel(pass) {
  return pass.kind === "coreference" ? `${pass.index + 1} ${pass.title}` : pass.title;
}

export function describeMention({ text, subtype, realis, sentence }) {
  return [`${text} (sentence ${sentence})`, subtype, realis].filter(Boolean).join(" · ");
}
