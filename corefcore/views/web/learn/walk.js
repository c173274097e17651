// The guided walk: the scenes of scenes.py on the stage, with a guess before each link.
import { argumentTable, checkList, goldVerdict, linkHeading, mentionChip } from "../cards.js";
import { el, fill, fillWindow, listenForKeys, mountOnce, refill } from "../dom.js";
import { createReporter } from "../place.js";
import { indexRun, stateAt } from "../run.js";
import { scoreStrip } from "../scores.js";
import { createStage } from "../stage.js";

const QUESTIONS = {
  coreference: ["Which earlier mention will it link", "to?"],
  subevent: ["Which event is", "a part of?"],
  member: ["Which collection is", "one of?"],
};

/** @param {import("payloads").RunView} view */
function createWalk(root, view, scenes, onMove) {
  const run = indexRun(view);
  const guesses = new Map(); // scene index -> mention id
  let [at, revealed, inspected] = [0, false, null];

  const stage = createStage(run, { onMention: pick, onStep() {}, onBlank() {}, onLabels: (on) => onMove({ parameters: { labels: on ? "on" : "" } }) });
  const card = el("div.lesson", { "data-part": "lesson", "aria-live": "polite", tabindex: 0 });
  const back = el("button", { onclick: () => advance(-1), title: "←" }, "Back");
  const next = el("button.primary", { onclick: () => advance(1), title: "→" });
  const progress = el("span.quiet");
  const chapters = [...new Set(scenes.map((scene) => scene.chapter))].map((name) =>
    el("button", { onclick: () => go(scenes.findIndex((scene) => scene.chapter === name)) }, name));
  fill(root, el("div.walk", {},
    el("nav.chapters", { "aria-label": "Chapters" }, chapters),
    el("div.halves", {}, stage.reading.node, el("div.beside", {},
      el("div.pane.card", {}, card, el("div.controls", {}, progress, back, next)),
      el("div.pane.figure", {}, stage.canvas, stage.outline)))));

  const asking = () => scenes[at].choices.length > 0 && !revealed;
  const agrees = (index) => {
    const { step } = scenes[index];
    return stateAt(run, step).hopper.get(run.decisions[step].antecedent).includes(guesses.get(index));
  };

  function go(index, shown = false) {
    [at, revealed, inspected] = [index, shown, null];
    onMove({ scene: at });
    draw();
  }

  function advance(direction) {
    if (scenes[at].choices.length && revealed === direction < 0) go(at, direction > 0);
    else if (scenes[at + direction]) go(at + direction, direction < 0);
  }

  function pick(id) {
    if (!asking()) {
      inspected = id === inspected ? null : id;
      draw();
    } else if (id !== scenes[at].spotlight[0]) {
      guesses.set(at, id);
      go(at, true);
    }
  }

  function question(scene, decision, chip) {
    const [before, after] = QUESTIONS[decision.kind];
    return [
      el("p.ask", {}, before, " ", chip(decision.mention), " ", after),
      el("div.choices", {}, scene.choices.map((id, index) =>
        el("button.choice", { onclick: () => pick(id) }, el("kbd", {}, index + 1), chip(id), el("small.quiet", {}, run.mention.get(id).subtype)))),
    ];
  }

  function answer(decision, chip) {
    const guess = guesses.get(at);
    const twin = (id) => run.gold?.twin.get(id);
    const vindicated = decision.kind === "coreference" && run.gold?.hopper.get(twin(decision.mention))?.includes(twin(guess));
    return [
      el("p.heading", {}, el("span", {}, linkHeading(decision, chip)), guess && el("span.guess", {}, agrees(at) ? el("b.right", {}, "as you guessed") :
        `you said “${run.mention.get(guess).text}”${vindicated ? ", and gold agrees with you" : ""}`)),
      decision.gold && el("p", {}, goldVerdict(decision.gold)),
      checkList(decision.checks),
    ];
  }

  function ending() {
    const scores = run.gold?.scores;
    const right = [...guesses.keys()].filter(agrees).length;
    return [
      scores && scoreStrip(scores[run.decisions.length].coreference, scores[0].coreference, "These score the mentions and hoppers. ▲▼ is the change by the sieves.", { seen: run.seen }),
      guesses.size > 0 && el("p", {}, el("b", {}, `Your guesses: ${right} of ${guesses.size} matched the resolver.`)),
    ];
  }

  function draw() {
    const scene = scenes[at];
    const decision = scene.choices.length ? run.decisions[scene.step] : null;
    const links = decision && revealed ? [decision] : [];
    const state = stateAt(run, scene.step + links.length);
    const chip = (id) => mentionChip(run.mention.get(id), state.number.get(id));
    const subject = inspected ?? scene.subject;
    const last = at === scenes.length - 1;
    refill(card,
      el("h3", {}, scene.title),
      links.length ? null : scene.words.map((words) => el(decision ? "p.quiet.rule" : "p", {}, words)),
      scene.subject && argumentTable(run, state, scene.subject, chip),
      decision && (revealed ? answer(decision, chip) : question(scene, decision, chip)),
      last && ending());
    card.scrollTop = 0;
    card.closest(".beside").classList.toggle("hierarchical", scene.tree);
    stage.reading.node.classList.toggle("bare", scene.bare);
    stage.canvas.dataset.empty = state.step || Object.keys(run.startNumbers).length ? "" : "Hoppers will grow here.";
    stage.show({
      state,
      links,
      selection: inspected ? [inspected] : links.length ? [] : scene.spotlight,
      showArguments: Boolean(subject),
      tree: scene.tree,
      spoilers: false,
      alsoMark: asking() ? scene.choices : [],
      classes: (id) => (asking() && scene.choices.includes(id) ? ["choice"] : []),
    });
    for (const button of chapters) button.setAttribute("aria-current", button.textContent === scene.chapter && "step");
    progress.textContent = `${at + 1} of ${scenes.length}${asking() ? " · click or press a number" : ""}`;
    next.textContent = asking() ? "Reveal" : last ? "Finished" : "Next";
    [back.disabled, next.disabled] = [at === 0, last];
  }

  const stopListening = listenForKeys(root, (key) => {
    const direction = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (direction) advance(direction);
    else if (asking() && scenes[at].choices[key - 1]) pick(scenes[at].choices[key - 1]);
    else return false;
    return true;
  });

  return {
    id: run.id,
    draw,
    open({ scene, parameters }) {
      stage.reading.showLabels(Boolean(parameters.labels));
      [at, revealed, inspected] = [Math.min(scene, scenes.length - 1), false, null];
      draw();
    },
    destroy() {
      stopListening();
      stage.destroy();
    },
  };
}

export default (first) => mountOnce(first, (root) => {
  const reporter = createReporter(root);
  let walk;
  return {
    update({ run, scenes, place }, component) {
      if (!reporter.follow(component) && walk?.id === run.id) return walk.draw();
      if (walk?.id !== run.id) {
        walk?.destroy();
        walk = createWalk(root, run, scenes, reporter.report);
      }
      walk.open(place);
      fillWindow(root);
    },
    destroy() {
      reporter.destroy();
      walk.destroy();
    },
  };
});
