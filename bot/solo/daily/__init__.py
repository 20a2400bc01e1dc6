"""The daily battle: the same few rounds for everybody on a date, scored by accuracy."""
