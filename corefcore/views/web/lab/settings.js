// What a sieve's Edit button opens: its conditions, its threshold and its choice of antecedent.
import { el, picker } from "../dom.js";

const LINKING = [["closest", "the closest"], ["best", "the likeliest"]];

/** @param {import("payloads").SieveRow} row @param {import("payloads").SieveList} view */
export function sieveSettings(row, view, edit) {
  const set = (field, value) => edit({ fields: { [field]: value } });
  const term = (name, text) => el("span.term", { title: view.glossary[name] }, text);

  function choice(field, label, options, value, onChoose) {
    const node = picker(label, options, value, onChoose);
    node.dataset.control = field;
    return node;
  }

  function conditions(field, heading, fewest) {
    const own = row[field];
    const others = Object.entries(view.conditions).filter(([name]) => !own.includes(name) && name !== view.always)
      .map(([name, { title }]) => [name, title]).sort(([, a], [, b]) => a.localeCompare(b));
    const adder = choice(field, "Condition to add", [["", "Choose another…"], ...others], "", (name) => { add.disabled = !name; });
    const add = el("button", { "data-control": `add ${field}`, disabled: true, onclick: () => { adder.focus(); set(field, [...own, adder.value]); } }, "Add");
    return el("div", { role: "group", "aria-label": heading }, heading,
      own.map((name) => el("div.condition", {},
        el("span", {}, el("b", {}, view.conditions[name].title), el("span.quiet", {}, `: ${view.conditions[name].description}`)),
        (name !== view.always || own.length === 1) && el("button", {
          "data-control": `${field} ${name}`, "aria-label": `Remove ${view.conditions[name].title}`, disabled: own.length <= fewest,
          onclick: () => set(field, own.filter((other) => other !== name)),
        }, "✕"))),
      el("div.line", {}, adder, add));
  }

  function threshold() {
    const value = row.threshold ?? row.models_threshold;
    const shown = el("b", {}, value.toFixed(2));
    return el("div.line", {}, term("threshold", "Threshold"),
      el("input", {
        type: "range", "data-control": "threshold", "aria-label": "Threshold", min: 0, max: 1, step: 0.01, value,
        oninput: ({ target }) => { shown.textContent = target.valueAsNumber.toFixed(2); },
        onchange: ({ target }) => set("threshold", target.valueAsNumber),
      }),
      shown, el("span.quiet", {}, `(the model’s own is ${row.models_threshold.toFixed(2)})`));
  }

  return el("div.settings", {},
    conditions("conditions", "Links a pair when all of these hold", 1),
    row.forum_conditions.length > 0 && conditions("forum_conditions", "In a forum thread, these instead", 0),
    row.models_threshold !== null && threshold(),
    el("div.line", {}, term("antecedent", "Of the earlier mentions that pass, take"),
      choice("linking", "Antecedent", LINKING, row.linking, (value) => set("linking", value)),
      el("button.remove", { "data-control": "remove", onclick: () => edit({ remove: true }) }, "Remove this sieve")));
}
