"""Judges a request by Discord's OpenAPI spec: its route, its query and its JSON body."""

import gzip
import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator


class Spec:
    def __init__(self, document):
        self._components = document["components"]
        # The spec has ids as strings only. Discord takes numbers too, and discord.py sends those.
        schemas = self._components["schemas"]
        schemas["SnowflakeType"] = {**schemas["SnowflakeType"], "type": ["string", "integer"], "minimum": 0}
        # The most literal first, so that messages/@original is not taken for a message's id.
        paths = sorted(document["paths"].items(), key=lambda item: item[0].count("{"))
        self._routes = [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), path, item) for path, item in paths]
        self._validator = cache(self._compile)

    @classmethod
    def load(cls, file):
        data = file.read_bytes()
        return cls(json.loads(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data))

    def judge(self, method, path, query, body):
        """Return the name of the request's operation, and what is wrong with the request."""
        routes = (route for route in self._routes if route[0].fullmatch(path) and method.lower() in route[2])
        _, template, item = next(routes, (None, path, None))
        name = f"{method} {template}"
        if item is None:
            return name, ["the spec has no such route"]
        operation = item[method.lower()]
        faults = self._query_faults(operation, query or {})
        expected = operation.get("requestBody", {})
        if body is None:
            return name, faults + (["the body is missing"] if expected.get("required") else [])
        if not expected:
            return name, [*faults, "this route takes no body"]
        return name, faults + self._faults(expected["content"]["application/json"]["schema"], body, "body")

    def _query_faults(self, operation, query):
        known = {p["name"]: p["schema"] for p in operation.get("parameters", ()) if p["in"] == "query"}
        faults = []
        for key, value in query.items():
            if key not in known:
                faults.append(f"query/{key}: this route has no such parameter")
                continue
            if known[key].get("type") == "boolean":  # A query is text, and Discord takes each of these.
                value = {"1": True, "true": True, "0": False, "false": False}.get(str(value).lower(), value)
            faults += self._faults(known[key], value, f"query/{key}")
        return faults

    def _faults(self, schema, value, where):
        errors = self._validator(json.dumps(schema)).iter_errors(json.loads(json.dumps(value)))
        causes = (_deepest(error) for error in errors)
        return [f"{'/'.join([where, *map(str, e.instance_path)])}: {_shortened(e.message)}" for e in causes]

    def _compile(self, schema):
        return Draft202012Validator({**json.loads(schema), "components": self._components})


def _deepest(error):
    """Of a value that fits none of several schemas, return the error in the one that it comes closest to."""
    branches = [branch for branch in getattr(error.kind, "context", None) or () if branch]
    if not branches:
        return error
    # A branch for another type of component or callback says nothing of this one.
    meant = [branch for branch in branches if all(e.instance_path[-1:] != ["type"] for e in branch)]
    causes = [_deepest(e) for branch in meant or branches for e in branch]
    return max(causes, key=lambda cause: len(cause.instance_path))


def _shortened(message):
    return message if len(message) < 200 else f"{message[:80]} ... {message[-100:]}"
