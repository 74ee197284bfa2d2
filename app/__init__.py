"""Nodule Desk: a calculator for lung nodules found on CT."""

__version__ = "0.1.0"
