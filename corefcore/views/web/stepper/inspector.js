// The stepper's evidence pane: a card for the mentions, a pass, a link, a mention or a pair.
import { argumentTable, checkList, goldVerdict, linkHeading, mentionChip, tally, term } from "../cards.js";
import { el, plural } from "../dom.js";
import { argumentsAt, linksOf, MARKS, passLabel, stateAt } from "../run.js";

const MOST_CHIPS = 24;

/** @param {import("../run.js").Run} run `act` has select(ids), toStep(step) and askWhyNot(). */
export function createCards(run, state, act) {
  const { glossary, gold } = run;
  const chip = (id) => mentionChip(run.mention.get(id), state.number.get(id), (event) => {
    event.stopPropagation();
    act.select([id]);
  });
  const chips = (ids, draw = chip) => el("span.chips", {}, ids.slice(0, MOST_CHIPS).map((id) => draw(id)),
    ids.length > MOST_CHIPS && el("span.quiet", {}, `and ${ids.length - MOST_CHIPS} more`));
  const goldChip = (id) => mentionChip(gold.mention.get(id));
  const line = (name, ...content) => el("div.fact", {}, el("span.quiet", {}, name), el("div", {}, content));
  const close = () => el("button.close", { onclick: () => act.select([]), title: "Clear the selection (Esc)", "aria-label": "Clear the selection" }, "✕");
  const ofPass = (pass) => [pass.kind === "coreference" && [term(glossary, "sieve", "Sieve"), ` ${pass.index + 1}: `], pass.title];

  function relabelled(id, subject = []) {
    const change = run.relabellings.find((each) => each.mention === id);
    return change && line(term(glossary, "retyped", "Retyped"), subject, `from ${change.before} to ${change.after}, as it is likely one event with `, chip(change.witness), ` (probability ${change.probability.toFixed(2)})`);
  }

  function mentions() {
    const spurious = gold ? run.mentions.filter(({ id }) => gold.covered.has(id) && !gold.twin.has(id)) : [];
    const missed = gold ? gold.mentions.filter(({ id }) => !gold.found.has(id)) : [];
    const given = Object.keys(run.startNumbers).length > 0;
    return [
      el("h3", {}, plural(run.mentions.length, "event mention"), el("span.aside", {}, term(glossary, "genre", run.genre))),
      el("p", {}, "Each underlined word is a ", term(glossary, "trigger"), ". The sieves will group them into ",
        term(glossary, "hopper", "hoppers"), ", one for each event. ", given && "Those already grouped were given or corrected. ",
        run.decisions.length > 0 && ["Press ", el("kbd", {}, "→"), " for the first link."]),
      run.relabellings.map(({ mention: id }) => relabelled(id, [chip(id), " "])),
      spurious.length > 0 && line("Not in gold", chips(spurious.map(({ id }) => id))),
      missed.length > 0 && line("Only in gold", chips(missed.map(({ id }) => id), goldChip)),
    ];
  }

  function pass(shown) {
    const links = linksOf(run, shown);
    const overruled = run.overruled.filter((decision) => decision.pass === shown.index);
    const row = (decision) => el("li", { onclick: () => act.toStep(decision.step), title: "Show this link's evidence" },
      el(`span.mark.${decision.gold?.verdict ?? "quiet"}`, {}, MARKS[decision.gold?.verdict] ?? "•"),
      linkHeading(decision, chip), decision.probability !== null && el("span.chance.quiet", {}, `probability ${decision.probability.toFixed(2)}`), el("button.link.why", {}, "evidence"));
    return [
      el("h3", {}, ofPass(shown), el("span.aside", {}, plural(links.length, "link"), tally(links))),
      el("p", {}, shown.description),
      links.length ? el("ul.links", {}, links.map(row)) : el("p.quiet", {}, "No pair in this text met its conditions."),
      overruled.map((decision) => line("Not in your version", linkHeading(decision, chip))),
      shown === run.sieves.at(-1) && shown.last > 0 && el("p.quiet", {}, "Press ", el("kbd", {}, "0"), " to go back to the bare mentions, then ",
        el("kbd", {}, "→"), " to watch each link being made."),
    ];
  }

  function link(decision) {
    const made = run.passes[decision.pass];
    const place = `link ${decision.step - made.first} of ${made.last - made.first}`;
    const gained = decision.kind === "coreference" && sharedBy(decision);
    return [
      el("h3", {}, el("span", { title: made.description }, ofPass(made)), el("span.aside", {}, place)),
      el("p.heading", {}, el("span", {}, linkHeading(decision, chip)), decision.gold && goldVerdict(decision.gold)),
      checkList(decision.checks),
      [decision.mention, decision.antecedent].map((id) => decision.kind === "coreference" && relabelled(id, [chip(id), " "])),
      gained.length > 0 && el("p.quiet", {}, `“${run.mention.get(decision.mention).text}” now `, term(glossary, "inherited", "inherits"), " ",
        gained.map(({ role, text }) => `${role}: ${text}`).join("; "), "."),
    ];
  }

  function sharedBy({ step, mention }) {
    const before = new Set(argumentsAt(run, stateAt(run, step - 1), mention).map(({ mark }) => mark));
    return argumentsAt(run, state, mention).filter(({ mark }) => !before.has(mark));
  }

  function mention(id, asking) {
    const { subtype, realis } = run.mention.get(id);
    const others = state.hopper.get(id).filter((other) => other !== id);
    const made = run.decisions.slice(0, state.step).filter((decision) => decision.mention === id);
    return [
      el("h3", {}, chip(id), el("span.label", { title: glossary.subtype }, subtype), realis && el("span.label", { title: glossary.realis }, realis),
        el("span.aside", {}, el(asking ? "button.primary" : "button", { onclick: act.askWhyNot, title: "Or shift-click a second mention" },
          asking ? "Now click the other mention" : "Why not…?"), close())),
      relabelled(id),
      argumentTable(run, state, id, chip),
      line(term(glossary, "hopper", "Hopper"), others.length ? chips(others) : term(glossary, "singleton", "a singleton so far")),
      made.map((decision) => line(decision.kind === "coreference" ? term(glossary, "antecedent", "Antecedent") : `A ${decision.kind} of`,
        chip(decision.antecedent), " by ", el("button.link", { onclick: () => act.toStep(decision.step) }, passLabel(run.passes[decision.pass])))),
      gold?.covered.has(id) && inGold(id),
    ];
  }

  function inGold(id) {
    const name = term(glossary, "gold", "Gold");
    if (!gold.twin.has(id)) return line(name, el("span.wrong", {}, "✗ "), "has no mention with this span and subtype");
    const others = gold.hopper.get(gold.twin.get(id)).filter((other) => other !== gold.twin.get(id));
    const draw = (other) => {
      const ours = gold.found.get(other);
      if (!ours) return el("span", {}, goldChip(other), el("small.quiet", {}, " not found"));
      if (state.hopper.get(id).includes(ours)) return chip(ours);
      return el("span", {}, chip(ours), " ", el("button.link", { onclick: () => act.select([id, ours]) }, "why not?"));
    };
    return line(name, others.length ? chips(others, draw) : "a singleton");
  }

  // `verdicts` is undefined while the answer is on its way, and a string if there is none.
  function pair(first, second, verdicts) {
    const together = stateAt(run, run.decisions.length).hopper.get(first).includes(second);
    const judged = gold?.covered.has(first) && gold.covered.has(second);
    const inOne = Boolean(judged && gold.hopper.get(gold.twin.get(first))?.includes(gold.twin.get(second)));
    const row = ({ title, outcome, reason, checks }, index) => {
      const look = { linked: "right", failed: "wrong" }[outcome] ?? "quiet";
      const failed = outcome === "failed" && checks.find((check) => !check.passed);
      const words = index > 0 && reason === verdicts[index - 1].reason ? el("span.quiet", {}, "likewise")
        : failed ? [el("b", {}, failed.condition), " ", failed.evidence] : reason;
      const learned = index === verdicts.length - 1 && checks.find((check) => check.learned);
      return el("details.sieve-verdict", {},
        el("summary", { title: "Show every condition" }, el("span.sieve", {}, `${index + 1} ${title}`), el(`span.${look}`, {}, MARKS[look] ?? "–", ` ${outcome}`),
          el("span", {}, words, learned && learned !== failed && el("span.quiet", {}, ` · ${learned.evidence}`))),
        checkList(checks));
    };
    return [
      el("h3", {}, together ? "Why" : "Why not", chip(first), "and", chip(second), "?", el("span.aside", {}, close())),
      el("p", {}, together ? "The resolver ends with them in one hopper" : "The resolver keeps them apart",
        judged && [inOne === together ? ", " : ", but ", el(inOne === together ? "b.right" : "b.wrong", {},
          inOne === together ? "✓ as gold does" : inOne ? "✗ gold has them in one hopper" : "✗ gold does not")], "."),
      Array.isArray(verdicts) ? verdicts.map(row) : el("p.quiet", {}, verdicts ?? "Asking each sieve…"),
    ];
  }

  return { mentions, pass, link, mention, pair };
}
