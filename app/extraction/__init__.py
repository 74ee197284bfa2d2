"""Reads nodules out of a report or a scanner's file, as a proposal that the user must accept."""
