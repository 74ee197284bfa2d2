"""Worklists and saved cases into the register: what arrives, how it meets a record, and the work itself."""
