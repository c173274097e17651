// Keeps the address bar and the server up with the place shown, without waiting for either.

const [REPORT_DELAY_MS, RETRY_MS] = [1500, 100];
const BUSY = "body:active, [data-test-script-state=running], [data-testid=stDialog]"; // a rerun would spoil these

/** @typedef {import("payloads").Place} Place */

/** @param {Place} place */
function writePlace(place, undoable = false) {
  const url = new URL(location.href);
  const named = { ...place.parameters, pass: place.pass, step: place.step, scene: place.scene || null, mention: place.selection.join(" ") };
  for (const [name, value] of Object.entries(named)) {
    url.searchParams.delete(name);
    if (value || value === 0) url.searchParams.append(name, String(value));
  }
  history[undoable ? "pushState" : "replaceState"](history.state, "", url);
}

/** An urgent change is reported at once; any other waits for a pause, or for the person to leave. */
export function createReporter(root) {
  /** @type {Place} */
  let place; // with the parameters that were changed here, and no others
  let component, timer, unsent;

  const stamped = () => ({ ...place, time: performance.timeOrigin + performance.now() });

  function send() {
    unsent = false;
    component.setStateValue("place", stamped());
  }

  // Streamlit sends whatever happens at one moment together, and if a fragment has any part in
  // it, redraws the fragment alone. So a report that may meet a click goes through tab.js.
  function sendAtRest() {
    clearTimeout(timer);
    if (!unsent) return;
    if (document.querySelector(BUSY)) return sendLater(RETRY_MS);
    unsent = false;
    writePlace(place);
    dispatchEvent(new CustomEvent("corefcore-place", { detail: stamped() }));
  }

  function sendLater(delay = REPORT_DELAY_MS) {
    clearTimeout(timer);
    timer = setTimeout(sendAtRest, delay);
  }

  const listening = new AbortController();
  addEventListener("click", () => sendLater(), { capture: true, signal: listening.signal });
  addEventListener("popstate", () => (unsent = false), { signal: listening.signal });
  root.addEventListener("pointerleave", sendAtRest);
  return {
    /** True if the server has moved, so that the view must open at its place. */
    follow(latest) {
      component = latest;
      if (latest.data.place.moves === place?.moves) return false;
      [place, unsent] = [{ ...latest.data.place, parameters: {} }, false];
      return true;
    },
    /** @param {Partial<Place>} change Back undoes a change of scene. */
    report(change, urgent = false) {
      [place, unsent] = [{ ...place, ...change, parameters: { ...place.parameters, ...change.parameters } }, true];
      writePlace(place, "scene" in change);
      (urgent ? send : sendLater)();
    },
    /** Asks the server to do something at this very place. */
    ask(name, body = {}) {
      unsent = false;
      component.setTriggerValue(name, { ...body, place: stamped() });
    },
    destroy() {
      clearTimeout(timer);
      listening.abort();
    },
  };
}
