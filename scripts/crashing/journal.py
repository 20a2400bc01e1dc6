"""A record that outlives a kill."""

import json
import os


class Journal:
    """Lines of JSON, each written at once."""

    def __init__(self, path):
        self.path = path
        path.touch()

    def add(self, **entry):
        with self.path.open("ab", buffering=0) as file:
            file.write(json.dumps(entry).encode() + b"\n")

    def entries(self):
        whole = self.path.read_bytes().rfind(b"\n") + 1
        os.truncate(self.path, whole)  # A line that the kill cut short counts as never written.
        return [json.loads(line) for line in self.path.read_bytes().splitlines()]
