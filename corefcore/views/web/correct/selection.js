// What the person has picked out. It lives in the browser, so moving about needs no server.
//
// `cursor` is the mention in focus and `held` are those selected with it. `words` are selected
// words, and `reviewing` is a place in the review queue.

export function selectionOf(ed) {
  return {
    cursor: null, held: new Set(), words: [], reviewing: null, peeked: null,

    selection: () => [...new Set([...ed.held, ed.cursor])].filter(Boolean)
      .sort((a, b) => ed.layer.mentions.get(a).position - ed.layer.mentions.get(b).position),
    selectedHoppers: () => [...new Set(ed.selection().map((id) => ed.layer.hopperOf.get(id)))],
    question: () => (ed.reviewing === null ? undefined : ed.data.queue?.[ed.reviewing]),
    // The link that ties the cursor to its hopper: to its antecedent, if it has one.
    tie: () => [0, 1].map((end) => ed.data.ties.find((tie) => tie.mentions[end] === ed.cursor)).find(Boolean),

    select(ids, cursor) {
      ed.held = new Set(cursor ? ids : ids.slice(0, -1));
      Object.assign(ed, { cursor: cursor ?? ids.at(-1) ?? null, reviewing: null, peeked: null, restarting: false, prompt: null });
      ed.chooseWords([]);
    },
    goTo(id) {
      ed.select([id]);
      ed.page.show([id]);
    },
    extend(id) {
      const ids = [...new Set([...ed.held, ed.cursor])].filter(Boolean);
      ed.select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
    },
    chooseWords(words) {
      if (ed.words.length && !words.length) ed.page.clearDrag();
      ed.words = [...new Set(words)].sort((a, b) => a - b);
    },
    review(index, scroll) {
      const queue = ed.data.queue ?? [];
      if (!queue.length) {
        if (ed.reviewing === null) ed.status = "Nothing is left to review.";
        ed.reviewing = null;
        return;
      }
      const place = index < queue.length ? index : 0;
      ed.select([queue[place].mentions[0]]);
      Object.assign(ed, { reviewing: place, list: "review" });
      if (scroll) ed.page.show(queue[place].mentions.toReversed());
    },
    // After new data: forget mentions that are gone, and keep the place in the review queue.
    followData(questionKey) {
      const known = (id) => ed.layer.mentions.has(id);
      ed.held = new Set([...ed.held].filter(known));
      if (!known(ed.cursor)) ed.cursor = [...ed.held].at(-1) ?? null;
      ed.peeked = null;
      if (ed.reviewing === null) return;
      const index = (ed.data.queue ?? []).findIndex((item) => item.key === questionKey);
      if (index >= 0) ed.reviewing = index;
      else ed.review(ed.reviewing, false);
    },
  };
}
