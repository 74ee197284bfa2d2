"""Reads report text by rules. Every pattern is matched against lower-case ASCII."""
