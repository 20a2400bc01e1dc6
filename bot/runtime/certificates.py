"""Whether this Python has certificates to check Discord's against, and how to give it some."""

import ssl
import sys
from pathlib import Path


def any_trusted() -> bool:
    folder = ssl.get_default_verify_paths().capath  # Those in a folder are loaded only when they are needed.
    loaded = ssl.create_default_context().cert_store_stats()["x509"]
    return bool(loaded or (folder and any(Path(folder).glob("*"))))


def cure() -> str:
    if sys.platform == "darwin":  # The Python from python.org comes with none.
        return "run Install Certificates.command, which is in Python's folder under Applications"
    return "install or update the system's certificates, which on Linux is the package ca-certificates"
