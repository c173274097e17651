// One error of views/errors.py: what it is, why, and its sentences.
import { el } from "../dom.js";

/** @param {import("payloads").ErrorRow} row */
export function errorHeading(row) {
  const triggers = row.triggers.flatMap((text, index) =>
    [index > 0 && el("span.quiet", {}, row.directed ? "→" : "–"), el("b", {}, text)]);
  return el("div.error-heading", {}, el("span.kind", {}, row.kind), triggers, el("span.where", {}, row.document));
}

export function errorReason(row) {
  return el("div.reason", {}, row.why && el("span.why", {}, row.why, " "), row.detail);
}

export function errorSentences(row) {
  return row.sentences.map(({ number, pieces }) =>
    el("div.sentence", {}, el("small", { title: `Sentence ${number}` }, `s${number}`),
      el("span", {}, pieces.map((piece) => (piece.mentions ? el("mark", {}, piece.text) : piece.text)))));
}
