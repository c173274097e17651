"""Fits the classic provider: CRFs, SVMs and boosted trees."""
