"""Joins the hoppers of several documents into events."""
