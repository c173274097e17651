// Puts the editor on Streamlit's page, and keeps the two in step.
//
// There is one editor for the tab's whole life, since Streamlit may take a component down at any
// moment, as when the server restarts, and what the person has typed must outlive that.
import { fillWindow } from "../dom.js";
import { createEditor } from "./editor.js";

const REPORT_MS = 1000;
const AWAY_MS = 3000; // a page that is back sooner than this was only redrawn

function createHost() {
  let component, timer;
  /** @type {import("payloads").Opening} */
  let followed;
  let leftAt = Infinity;
  const editor = createEditor(moved);

  const lags = () => {
    const { document, fix, selection } = editor.place();
    const told = component.data;
    return told.document !== document || told.fix !== fix || String(told.selection) !== String(selection);
  };

  // A report that crosses a click on Streamlit's own widgets can swallow the click, and one that
  // is sent while the page runs can be lost. So it waits for quiet, and is repeated until heard.
  function report(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!editor.root.isConnected || !editor.place() || !lags()) return;
      if (!editor.opening && !document.querySelector(":active, [data-test-script-state=running]")) {
        const { session, moves } = component.data;
        component.setStateValue("place", { ...editor.place(), session, moves, time: Date.now() });
      }
      if (component.data.document !== editor.place().document || component.data.fix !== editor.place().fix) report(REPORT_MS);
    }, delay);
  }

  function moved() {
    if (!editor.root.isConnected) return;
    const [url, { document, fix }] = [new URL(location.href), editor.place()];
    url.searchParams.set("doc", document);
    url.searchParams.delete("mention");
    if (!fix) url.searchParams.delete("fix");
    history.replaceState(history.state, "", url);
    report(0);
  }

  // The pointer may be heading for another screen, which should know the selection.
  editor.root.addEventListener("pointerleave", () => report(0));
  return {
    show(latest) {
      component = latest;
      const [opening, wasAway] = [latest.data, performance.now() - leftAt > AWAY_MS || editor.root.parentNode !== latest.parentElement && followed?.session === latest.data.session];
      const restarted = followed && followed.session !== opening.session && !wasAway;
      const sent = !followed || wasAway || (!restarted && ["moves", "layer", "annotator"].some((name) => followed[name] !== opening[name]));
      if (editor.root.parentNode !== latest.parentElement) latest.parentElement.append(editor.root);
      editor.root.watcher = clearInterval(editor.root.watcher);
      fillWindow(editor.root);
      [followed, leftAt] = [opening, Infinity];
      if (sent) editor.open(opening);
      else editor.configure(restarted ? { ...opening, settings: undefined, settle: undefined } : opening);
      if (restarted) report(REPORT_MS);
    },
    hide() {
      leftAt = performance.now();
      editor.root.remove();
    },
  };
}

export default (component) => {
  const host = (globalThis.corefcoreEditor ??= createHost());
  host.show(component);
  return host.hide;
};
