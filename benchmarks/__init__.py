"""Times every feature through every interface. Run with `make benchmark`."""
