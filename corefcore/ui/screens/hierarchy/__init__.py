"""The Hierarchy screen: the tree, and the controls that edit its links."""
