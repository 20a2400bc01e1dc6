"""Machinery of the running process: background workers, drawing threads and tuning."""
