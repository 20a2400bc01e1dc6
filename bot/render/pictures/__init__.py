"""Whole pictures, and the parts that they share."""
