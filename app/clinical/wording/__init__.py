"""How figures and inputs are written in a sentence."""
