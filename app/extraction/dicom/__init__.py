"""DICOM Structured Reports of template 1500. Import `reader` only when needed: pydicom is slow to load."""
