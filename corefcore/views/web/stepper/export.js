import { fillWindow } from "../dom.js";
import { createStepper } from "./stepper.js";

const { run, pairs, checks } = JSON.parse(document.getElementById("data").textContent);
const answers = new Map(pairs.map(([first, second, ...found]) => [[first, second].sort().join(" "), found]));
const unpack = (verdict) => ({ ...verdict, checks: verdict.checks.map((number) => checks[number]) });
const root = document.querySelector(".root");
createStepper(root, run, {
  onMove() {},
  whyNot: (pair) => answers.get([...pair].sort().join(" "))?.map(unpack) ??
    "This file holds the answers for nearer pairs only. Open the document in corefcore for this one.",
}).open({ step: 0, selection: [] });
fillWindow(root);
