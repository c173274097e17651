import { fillWindow, mountOnce } from "../dom.js";
import { createReporter } from "../place.js";
import { createStepper } from "./stepper.js";

export default (first) => mountOnce(first, (root) => {
  const reporter = createReporter(root);
  let stepper, runId, answer;
  const whyNot = (pair) => (String(answer?.pair) === String(pair) ? answer.verdicts : undefined);
  return {
    update({ run, place, whyNot: latest }, component) {
      answer = latest;
      if (!reporter.follow(component) && run.id === runId) return stepper.draw();
      if (run.id !== runId) {
        stepper?.destroy();
        stepper = createStepper(root, run, { whyNot, onMove: reporter.report, onSave: () => reporter.ask("save") });
      }
      runId = run.id;
      stepper.open(place);
      fillWindow(root);
    },
    destroy() {
      reporter.destroy();
      stepper.destroy();
    },
  };
});
