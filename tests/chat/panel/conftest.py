"""As in the resilience tests, pictures are drawn only for a test that asks for the `pictures` fixture."""

from tests.resilience.conftest import _no_pictures, pictures  # noqa: F401
