"""The Documents screen: the table, import and export, and the comparison of two layers."""
