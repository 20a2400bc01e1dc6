from tests.resilience.conftest import _no_pictures, pictures  # noqa: F401
