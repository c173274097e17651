// Keeps the address bar and the server up with the place shown, without waiting for either.

const REPORT_DELAY_MS = 350;

function createReporter() {
  let timer;
  return {
    // `moves` echoes the server's count, so that it can ignore a report from before its own move.
    report(component, place, urgent) {
      const url = new URL(location);
      const named = { pass: place.pass, step: place.step, mention: place.selection.join(" ") };
      for (const [name, value] of Object.entries(named)) {
        url.searchParams.delete(name);
        if (value || value === 0) url.searchParams.append(name, value);
      }
      history.replaceState(history.state, "", url);
      clearTimeout(timer);
      const send = () => component.setStateValue("place", { ...place, moves: component.data.place.moves });
      timer = setTimeout(send, urgent ? 0 : REPORT_DELAY_MS);
    },
    cancel: () => clearTimeout(timer),
  };
}
