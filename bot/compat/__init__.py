"""Keeps the names of earlier releases working. Nothing else in the project uses them."""
