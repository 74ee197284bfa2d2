"""One file for each published model, each a table of terms that logistic.py scores."""
