// The pictures of views/pictures.py, each to save as it is or as a PNG.
import { el, fill, mountOnce } from "./dom.js";

const SHARPNESS = 3; // about 300 dots to the inch
const LONGEST_SIDE = 16000; // browsers draw no larger canvas

function download(blob, name) {
  const url = URL.createObjectURL(blob);
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

async function asPng(image) {
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(SHARPNESS, LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {string} name @param {import("payloads").Picture} picture */
function figure(name, { title, file_stem: stem, svg }) {
  const image = el("img", { alt: title, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  const button = (format, make) => el("button", { "aria-label": `${title} as ${format}`, onclick: async () => download(await make(), `${name}-${stem}.${format.toLowerCase()}`) }, format);
  return el("figure", {}, image, el("figcaption", {}, el("b", {}, title),
    button("SVG", () => new Blob([svg], { type: "image/svg+xml" })), button("PNG", () => asPng(image))));
}

export default (component) => mountOnce(component, (root) => ({
  update: ({ name, pictures }) => fill(root, el("div.pictures", {}, pictures.map((picture) => figure(name, picture)))),
}));
