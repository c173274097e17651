// What the person has picked out. It lives in the browser, so moving about needs no server.
//
// `cursor` is the mention in focus and `held` are those selected with it. `words` are selected
// words, and `reviewing` is a place in the review queue. With `participants` on, `entity` is
// the selected entity.

export function selectionOf(ed) {
  return {
    cursor: null, held: new Set(), words: [], reviewing: null, peeked: null, participants: false, entity: null,

    selection: () => [...new Set([...ed.held, ed.cursor])].filter(Boolean)
      .sort((a, b) => ed.layer.mentions.get(a).position - ed.layer.mentions.get(b).position),
    selectedHoppers: () => [...new Set(ed.selection().map((id) => ed.layer.hopperOf.get(id)))],
    question: () => (ed.reviewing === null ? undefined : ed.data.queue?.[ed.reviewing]),
    // The link that ties the cursor to its hopper: to its antecedent, if it has one.
    tie: () => [0, 1].map((end) => ed.data.ties.find((tie) => tie.mentions[end] === ed.cursor)).find(Boolean),

    select(ids, cursor) {
      ed.held = new Set(cursor ? ids : ids.slice(0, -1));
      Object.assign(ed, { cursor: cursor ?? ids.at(-1) ?? null, reviewing: null, peeked: null, restarting: false, prompt: null, entity: null });
      ed.chooseWords([]);
    },
    selectEntity(id) {
      ed.entity = ed.layer.entities.has(id) ? id : null;
      ed.chooseWords([]);
    },
    // At the place that another screen pointed at, or else at these mentions.
    arriveAt(ids) {
      const { mentions = ids, words = [] } = ed.data.fix ?? {};
      const known = mentions.filter((id) => ed.layer.mentions.has(id));
      ed.select(known);
      ed.chooseWords(words.filter((word) => ed.text.words.has(word)));
      ed.page.show(known);
      if (words.length) ed.page.showWord(words[0]);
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
      ed.select(queue[place].mentions.slice(0, 1));
      Object.assign(ed, { reviewing: place, list: "review" });
      if (scroll) ed.showQuestion();
    },
    showQuestion() {
      const { mentions = [ed.cursor], entities = [] } = ed.question() ?? {};
      ed.page.show(mentions.toReversed());
      for (const id of entities.toReversed()) ed.page.showWord(ed.layer.entities.get(id).words[0]);
    },
    // After new data: forget mentions that are gone, and keep the place in the review queue.
    followData(questionKey) {
      const known = (id) => ed.layer.mentions.has(id);
      ed.held = new Set([...ed.held].filter(known));
      if (!known(ed.cursor)) ed.cursor = [...ed.held].at(-1) ?? null;
      if (!ed.layer.entities.has(ed.entity)) ed.entity = null;
      ed.participants &&= ed.data.started;
      ed.peeked = null;
      if (ed.reviewing === null) return;
      const index = (ed.data.queue ?? []).findIndex((item) => item.key === questionKey);
      if (index >= 0) ed.reviewing = index;
      else ed.review(ed.reviewing, false);
    },
  };
}
