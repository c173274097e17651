import { fillWindow } from "../dom.js";
import { createStepper } from "./stepper.js";

/** @type {import("payloads").Export} */
const { run, place, answers, checks } = JSON.parse(document.getElementById("data").textContent);
const known = new Map(answers.map((/** @type {any[]} */ [first, second, verdicts]) => [[first, second].sort().join(" "), verdicts]));
const root = document.querySelector(".root");
createStepper(root, run, {
  onMove() {},
  whyNot: (pair) => known.get(pair.toSorted().join(" "))?.map(([title, outcome, reason, numbers]) => ({ title, outcome, reason, checks: numbers.map((number) => checks[number]) })) ??
    "This file holds the answers for nearer pairs only. Open the document in corefcore for this one.",
}).open(place);
fillWindow(root);
