// Each mention's subtype, written after its words, and their legend. Needs text.css.
import { el } from "./dom.js";

const UNTYPED = "Other.Event";

const shortName = (subtype) => subtype.slice(subtype.lastIndexOf(".") + 1);

/** Labels the text in `page`, or with no `mentions` clears it. Returns the legend's entries.
 * @param {Map<string, {subtype: string}>} [mentions] @param {(mention: any) => string} [colourOf] */
export function labelSubtypes(page, mentions, colourOf = () => "") {
  for (const tagged of page.querySelectorAll(".tagged")) {
    const own = mentions ? [...tagged.querySelectorAll("[data-tag]")].map((tag) => mentions.get(tag.dataset.tag)) : [];
    const typed = own.filter(({ subtype }) => subtype !== UNTYPED);
    tagged.dataset.subtype = typed.map(({ subtype }) => shortName(subtype)).join(" / ");
    tagged.style.setProperty("--type", typed.map(colourOf)[0] ?? "");
  }
  const groups = [...Map.groupBy(mentions?.values() ?? [], ({ subtype }) => subtype)].sort((a, b) => b[1].length - a[1].length);
  return groups.map(([name, { length }]) =>
    el("span", {}, name === UNTYPED ? "No label: any other event" : [name.slice(0, -shortName(name).length), el("b", {}, shortName(name))], ` ×${length}`));
}
