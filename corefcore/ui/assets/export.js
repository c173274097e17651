const { run, pairs, verdicts } = JSON.parse(document.getElementById("data").textContent);
const answers = new Map(pairs.map(([first, second, ...found]) => [[first, second].sort().join(" "), found]));
const root = document.querySelector(".root");
createStepper(root, run, {
  onMove() {},
  whyNot: (pair) => answers.get([...pair].sort().join(" "))?.map((index) => verdicts[index]) ??
    "This file holds the answers for nearer pairs only. Open the document in corefcore for this one.",
}).open({ step: 0, selection: [] });
fillWindow(root);
