"""Typed text or JSON in, a valid Case out, or a message for each field that is wrong."""
