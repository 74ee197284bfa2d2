"""Spreadsheets of cases: read, group into cases, score and write."""
