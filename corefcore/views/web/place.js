// Keeps the address bar and the server up with the place shown, without waiting for either.

const REPORT_DELAY_MS = 1500;

function writePlace(place) {
  const url = new URL(location.href);
  const named = { pass: place.pass, step: place.step, mention: place.selection.join(" ") };
  for (const [name, value] of Object.entries(named)) {
    url.searchParams.delete(name);
    if (value || value === 0) url.searchParams.append(name, value);
  }
  history.replaceState(history.state, "", url);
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

  addEventListener("click", sendLater, true);
  root.addEventListener("pointerleave", send);
  return {
    // `moves` echoes the server's count, so that it can ignore a report from before its own move.
    report(component, place, urgent) {
      writePlace(place);
      unsent = () => {
        writePlace(place);
        component.setStateValue("place", { ...place, moves: component.data.place.moves });
      };
      (urgent ? send : sendLater)();
    },
    cancel: () => (unsent = null),
    destroy() {
      clearTimeout(timer);
      removeEventListener("click", sendLater, true);
    },
  };
}
