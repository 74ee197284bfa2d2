"""An Assessment in words, figures and chart geometry. Nothing here decides anything clinical."""
