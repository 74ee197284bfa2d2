"""Bytes into grids of cells, and rows back into bytes. Nothing here knows what a column means."""
