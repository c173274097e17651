"""Subevent and member detection."""
