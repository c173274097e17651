// Keeps the address bar and the server up with the place shown, without waiting for either.

const REPORT_DELAY_MS = 1500;

/** @param {import("payloads").Place} place */
function writePlace(place, undoable = false) {
  const url = new URL(location.href);
  const named = { ...place.parameters, pass: place.pass, step: place.step, scene: place.scene || null, mention: place.selection.join(" ") };
  for (const [name, value] of Object.entries(named)) {
    url.searchParams.delete(name);
    if (value || value === 0) url.searchParams.append(name, String(value));
  }
  history[undoable ? "pushState" : "replaceState"](history.state, "", url);
}

// An urgent place is reported at once; any other waits for a pause, or for the pointer to leave.
export function createReporter(root) {
  let timer, unsent;

  function send() {
    clearTimeout(timer);
    unsent?.();
    unsent = null;
  }

  // A report that crosses a click on Streamlit's own widgets can swallow the click.
  function sendLater() {
    clearTimeout(timer);
    const busy = () => document.querySelector(":active, [data-test-script-state=running]");
    timer = setTimeout(() => (busy() ? sendLater() : send()), REPORT_DELAY_MS);
  }

  const cancel = () => (unsent = null);
  addEventListener("click", sendLater, true);
  addEventListener("popstate", cancel);
  root.addEventListener("pointerleave", send);
  return {
    // `moves` echoes the server's count, so that it can ignore a report from before its own move.
    report(component, change, urgent = false) {
      const place = { ...component.data.place, ...change };
      writePlace(place, "scene" in change);
      unsent = () => {
        writePlace(place);
        component.setStateValue("place", { ...place, moves: component.data.place.moves });
      };
      (urgent ? send : sendLater)();
    },
    cancel,
    destroy() {
      clearTimeout(timer);
      removeEventListener("click", sendLater, true);
      removeEventListener("popstate", cancel);
    },
  };
}
