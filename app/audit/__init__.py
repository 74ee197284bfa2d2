"""Checks the models and pathways against a service's own outcomes. Only this package loads NumPy and SciPy."""
