"""A test oracle, written by a model from the specification without sight of the product."""
