"""The Sieves screen: the stepping view, its export, and pasted text."""
