"""Letters to the participant, for a reading age of about 11, and to their GP."""
