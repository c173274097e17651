// Imports the last of these [path, source] modules without a server; see views/assets.py.
export function load(modules) {
  const urls = new Map();
  for (const [path, source] of modules) {
    const linked = source.replace(/(?<=^import .*from ")[^"]+/gm, (name) => urls.get(name));
    urls.set(path, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  return import(urls.get(modules.at(-1)[0]));
}
