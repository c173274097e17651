import { fillWindow, mountOnce } from "../dom.js";
import { createReporter } from "../place.js";
import { createStepper } from "./stepper.js";

export default (first) => mountOnce(first, (root) => {
  const reporter = createReporter(root);
  let stepper, component, runId, moves;
  const whyNot = (pair) => {
    const answer = component.data.whyNot;
    return String(answer?.pair) === String(pair) ? answer.verdicts : undefined;
  };
  return {
    update({ run, place }, latest) {
      component = latest;
      if (run.id === runId && place.moves === moves) return stepper.draw();
      reporter.cancel();
      if (run.id !== runId) {
        stepper?.destroy();
        stepper = createStepper(root, run, { whyNot, onMove: (to, urgent) => reporter.report(component, to, urgent) });
      }
      [runId, moves] = [run.id, place.moves];
      stepper.open(place);
      fillWindow(root);
    },
    destroy() {
      reporter.destroy();
      stepper.destroy();
    },
  };
});
