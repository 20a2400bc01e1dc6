"""The check of requests can fail."""

import json
import subprocess
import sys

import pytest

from tests.payloads.spec import Spec
from tests.shell.command import ROOT, environment

ID = {"$ref": "#/components/schemas/SnowflakeType"}


def small_spec():
    def component(type, **fields):
        return {"type": "object", "properties": {"type": {"enum": [type]}, **fields}}

    parts = {"items": {"oneOf": [component(1), component(2, label={"maxLength": 5})]}}
    body = {"application/json": {"schema": {"properties": {"to": ID, "components": parts}}}}
    send = {
        "parameters": [{"name": "wait", "in": "query", "schema": {"type": "boolean"}}],
        "requestBody": {"required": True, "content": body},
    }
    return {
        "paths": {"/messages/{id}": {"post": send}, "/messages/latest": {"post": {}}},
        "components": {"schemas": {"SnowflakeType": {"type": "string", "pattern": "^[0-9]+$"}}},
    }


@pytest.mark.parametrize(
    ("request_made", "fault"),
    [
        (
            ("POST", "/messages/1", {"wait": 1}, {"to": 7, "components": [{"type": 2, "label": "Ready"}]}),
            None,
        ),
        (("POST", "/messages/latest", None, None), None),
        (
            ("POST", "/messages/1", None, {"components": [{"type": 2, "label": "Ready!"}]}),
            "components/0/label",
        ),
        (("POST", "/messages/1", None, {"to": "me"}), "body/to"),
        (("POST", "/messages/1", {"wait": "soon"}, {}), "query/wait"),
        (("POST", "/messages/1", {"hurry": 1}, {}), "no such parameter"),
        (("POST", "/messages/1", None, None), "body is missing"),
        (("POST", "/messages/latest", None, {}), "takes no body"),
        (("PATCH", "/messages/1", None, {}), "no such route"),
    ],
)
def test_a_fault_is_found_and_placed(request_made, fault):
    _, faults = Spec(small_spec()).judge(*request_made)
    assert [fault in found for found in faults] == ([True] if fault else [])


def test_a_passing_test_fails_once_its_requests_break_the_spec(tmp_path):
    (tmp_path / "spec.json").write_text(json.dumps(small_spec()))
    test = "tests/chat/hosting/test_check.py::test_in_a_thread_no_other_is_opened"
    options = ["-q", "-p", "tests.payloads.plugin", f"--discord-spec={tmp_path / 'spec.json'}"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options, test], cwd=ROOT, env=environment(), capture_output=True
    )
    assert (run.returncode, b"Requests break the spec" in run.stdout) == (1, True)
