"""One file per guideline, each a table of rows in which the first match wins."""
