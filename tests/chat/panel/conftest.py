from tests.pictures import no_pictures, pictures  # noqa: F401
