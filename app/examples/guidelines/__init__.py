"""Examples of each guideline."""

from app.examples.guidelines import bts, fleischner, lung_rads, ukls

SECTIONS = {
    "ukls": ukls.EXAMPLES,
    "bts": bts.EXAMPLES,
    "lung_rads": lung_rads.EXAMPLES,
    "fleischner": fleischner.EXAMPLES,
}
