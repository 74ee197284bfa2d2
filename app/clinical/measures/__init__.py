"""Sizes, changes and dates. No guideline's thresholds."""
