export default (component) => mountOnce(component, (root) => ({
  update: ({ cells, before, caption }) => fill(root, scoreStrip(cells, before, caption)),
}));
