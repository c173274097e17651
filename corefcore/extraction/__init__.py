"""Triggers, realis, entities, entity chains and arguments."""
