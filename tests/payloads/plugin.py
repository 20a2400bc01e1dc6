"""A pytest plugin for `make check-payloads`: a test fails if the bot sent a request that breaks the spec.

It sees every request of every test that runs the bot in simcord, so a new feature's tests bring it in.
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from simcord.http import router

from tests.payloads.spec import Spec

_checked = Counter()


def pytest_addoption(parser):
    parser.addoption("--discord-spec", type=Path, help="Discord's OpenAPI spec: JSON, gzipped or not")


def pytest_configure(config):
    try:
        config.discord_spec = Spec.load(config.getoption("discord_spec").expanduser())
    except (OSError, EOFError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise pytest.UsageError(f"--discord-spec must name Discord's OpenAPI spec: {error!r}") from None


@cache
def _may_run_the_bot(file):
    return bool(re.search("world|simcord|demo", file.read_text("utf-8")))


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if "world" in item.fixturenames or _may_run_the_bot(item.path)]


@pytest.fixture(autouse=True)
def requests_follow_the_spec(request):
    spec, dispatch, faults = request.config.discord_spec, router.dispatch, []

    def judged(backend, method, path, **parts):
        operation, found = spec.judge(method, path, parts.get("params"), parts.get("json"))
        _checked[operation] += 1
        faults.extend(f"{operation}: {fault}" for fault in found)
        return dispatch(backend, method, path, **parts)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(router, "dispatch", judged)
        yield
    if faults:
        pytest.fail("\n".join(["Requests break the spec:", *dict.fromkeys(faults)]), pytrace=False)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    _checked.update(getattr(node, "workeroutput", {}).get("checked", {}))


def pytest_sessionfinish(session):
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["checked"] = dict(_checked)
    elif not _checked:  # A check that saw nothing has not passed.
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section(f"{_checked.total()} requests checked against the spec")
    for operation, count in _checked.most_common():
        terminalreporter.line(f"{count:7} {operation}")
