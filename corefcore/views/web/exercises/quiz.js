// Which sieve links this pair? The pair is shown in its text, and a key answers.
import { el, fill, fillWindow, listenForKeys, mountOnce, refill, reveal } from "../dom.js";
import { drawText } from "../text.js";
import { inContext } from "./context.js";

const RESEND_MS = 2000;

function createQuiz(root, component) {
  /** @type {import("payloads").Quiz} */
  let data = component.data;
  let current = Math.max(0, data.pairs.findIndex((pair) => pair.choice < 0));
  let attempts = 0;
  const unsaved = new Map(); // pair -> option
  const page = el("div.pane.reading", { tabindex: 0, role: "group", "aria-label": "The text" });
  const [steps, status] = [el("span.steps"), el("span.count", { role: "status" })];
  const card = el("div.pane.question", { role: "group", "aria-label": "The question" });
  fill(root, el("div.exercise", {}, el("div.heading", {}, el("b", {}, data.task), steps, status), el("div.halves", {}, page, card)));
  const text = drawText(page.appendChild(el("div")), data.blocks, (id) => go(data.pairs.findIndex(({ mentions }) => mentions.includes(id))));
  const choiceOf = (index) => unsaved.get(index) ?? data.pairs[index].choice;

  // A message that crosses a run of the page can be lost, so it is repeated until it shows.
  function send() {
    if (!unsaved.size) return;
    component.setStateValue("choices", { made: [...unsaved], time: Date.now() });
    if (attempts++ > 1) drawStatus();
  }

  function go(index) {
    current = Math.max(0, Math.min(index, data.pairs.length - 1));
    draw();
  }

  function answer(option) {
    unsaved.set(current, option);
    attempts = 0;
    send();
    go(current + 1);
  }

  function drawStatus() {
    const answered = data.pairs.filter((_, index) => choiceOf(index) >= 0).length;
    const saving = attempts > 2 ? el("b.wrong", {}, "not saved yet: waiting for the server") : "saving…";
    fill(status, `${answered} of ${data.pairs.length} answered · `, unsaved.size ? saving : "saved");
    root.dataset.state = unsaved.size ? "saving" : "saved";
  }

  function draw() {
    const { mentions, contexts, subtypes } = data.pairs[current];
    text.paint((id) => ({ selected: mentions.includes(id) }));
    reveal(page, mentions.map(text.element));
    refill(steps, data.pairs.map((_, index) => el("button", { "aria-current": String(index === current), "aria-label": `Pair ${index + 1}`, onclick: () => go(index) },
      index + 1, choiceOf(index) >= 0 && " ●")), el("kbd", {}, "←"), el("kbd", {}, "→"));
    const option = ({ title, description, conditions = [] }, index) => el("button.option",
      { "aria-pressed": String(index === choiceOf(current)), onclick: (event) => event.detail < 2 && answer(index) },
      el("kbd", {}, index + 1), el("span", {}, el("b", {}, title), " ", description, el("span.quiet.who", {}, conditions.join(" · "))));
    refill(card, el("h3", { "aria-live": "polite" }, `Which sieve links “${contexts[1][1]}” to “${contexts[0][1]}”?`),
      contexts.map((context, index) => inContext(context, " ", el("i", {}, `(${subtypes[index]})`))), data.options.map(option));
    drawStatus();
  }

  const resending = setInterval(send, RESEND_MS);
  const stopListening = listenForKeys(root, (key, event) => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const answers = /^[1-9]$/.test(key) && Number(key) <= data.options.length;
    if (by) go(current + by);
    else if (answers && !event.repeat) answer(Number(key) - 1);
    return Boolean(by) || answers;
  });

  return {
    update(latest, latestComponent) {
      [data, component] = [latest, latestComponent];
      for (const [index, option] of unsaved) if (data.pairs[index].choice === option) unsaved.delete(index);
      draw();
      fillWindow(root);
    },
    destroy() {
      clearInterval(resending);
      stopListening();
    },
  };
}

export default (component) => mountOnce(component, createQuiz);
