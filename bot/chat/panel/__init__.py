"""A captain's private order panel."""
