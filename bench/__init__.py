"""The benchmark. docs/performance.md gives the method."""


class CannotMeasure(Exception):
    """The run went wrong, so its figures would mean nothing."""
