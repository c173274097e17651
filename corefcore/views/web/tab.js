// What belongs to a browser tab, whatever it shows: its history, its annotator, and the reports of place.js.

const YEAR = 365 * 24 * 60 * 60;
let started = false;
let report;

/** An address gets shared, so it never shows who is working. */
function shareable(address) {
  const url = new URL(address ?? "", location.href);
  for (const name of ["annotator", "token"]) url.searchParams.delete(name);
  return url;
}

function meaning(url) {
  return JSON.stringify([url.pathname, [...url.searchParams].map(String).sort()]);
}

// Streamlit changes the address up to three times for one click. Back must undo the click.
function keepOneEntryPerAction() {
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  let acted = false;
  for (const name of ["pointerdown", "keydown", "click"]) addEventListener(name, () => (acted = true), true);
  addEventListener("popstate", () => (acted = false));
  history.replaceState = (state, _, address) => replace(state, "", shareable(address));
  history.pushState = (state, _, address) => {
    if (!acted || meaning(shareable(address)) === meaning(shareable())) return history.replaceState(state, "", address);
    acted = false;
    push(state, "", shareable(address));
  };
  history.replaceState(history.state, "");
}

/** The cookie names the annotator of a new tab. A reloaded tab keeps its own. */
export default ({ data: { cookie, annotator, assumed }, setStateValue }) => {
  report = setStateValue;
  const own = sessionStorage.getItem(cookie);
  if (!started && assumed && own && own !== annotator) {
    const url = shareable();
    url.searchParams.set("annotator", own);
    return location.replace(url);
  }
  if (!started) {
    keepOneEntryPerAction();
    addEventListener("corefcore-place", (/** @type {CustomEvent} */ event) => report("place", event.detail));
  }
  started = true;
  if (own === annotator) return;
  sessionStorage.setItem(cookie, annotator);
  document.cookie = `${cookie}=${encodeURIComponent(annotator)}; path=/; max-age=${YEAR}; samesite=strict`;
};
