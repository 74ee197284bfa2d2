"""One file per published risk model, all on the machinery of logistic.py."""
