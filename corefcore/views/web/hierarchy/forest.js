// The payload of views/hierarchy.py, indexed for the questions that the screen asks of it.

/** @typedef {ReturnType<typeof indexForest>} Forest */
/** @typedef {import("payloads").LinkView} Link */

export const STATUS = {
  correct: { mark: "✓", look: "right", name: "Right" },
  spurious: { mark: "✗", look: "wrong", name: "Wrong" },
  reversed: { mark: "⇅", look: "warn", name: "Reversed" },
  missing: { mark: "?", look: "quiet", name: "Missing" },
  outside: { mark: "–", look: "quiet", name: "Not scored" },
};

/** @param {Link} link */
export const isMissing = (link) => link.status === "missing";

export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** @param {import("payloads").HierarchyView} view */
export function indexForest(view) {
  const hopperOf = new Map(view.hoppers.flatMap((hopper) => hopper.mentions.map(({ id }) => [id, hopper])));
  const own = view.links.filter((link) => !isMissing(link));
  const between = (parent, child) => {
    const joins = (link) => link.parent === hopperOf.get(parent)?.id && link.child === hopperOf.get(child)?.id;
    return own.find(joins) ?? view.links.find(joins);
  };
  const above = (id) => [...own, ...view.hidden].filter((link) => link.child === hopperOf.get(id).id);
  return {
    ...view, hopperOf, own, between, above,
    mention: new Map(view.hoppers.filter((hopper) => !hopper.ghost).flatMap((hopper) => hopper.mentions.map((mention) => [mention.id, mention]))),
    /** A selection is a parent and a child, or a hopper with no parent. This makes one of any mentions. */
    selectionOf(ids) {
      const [first, second] = new Map(ids.filter((id) => hopperOf.has(id)).map((id) => [hopperOf.get(id), id])).values();
      if (second) return !between(first, second) && between(second, first) ? [second, first] : [first, second];
      const link = first && own.find(({ child }) => child === hopperOf.get(first).id);
      return link ? [link.parent, first] : first ? [first] : [];
    },
  };
}
