"""Routes, forms, headers and the public response models."""
