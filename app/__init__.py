"""Nodule Desk: a calculator for lung nodules found on CT."""

__version__ = "0.2.0"
INTENDED_USE = "Decision support for clinicians. Not a UKCA-marked medical device."
