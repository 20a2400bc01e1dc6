PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test test-lowest check-payloads lint wheel browser-test gallery bench

run: $(VENV)/.demo
	@$(BIN)/airship run --or-demo

test: lint
	$(BIN)/pytest -q -n auto --dist worksteal

# The tests on the lowest version that pyproject.toml allows of each dependency.
test-lowest: | $(BIN)/python
	$(BIN)/python -m venv --clear .venv-lowest
	$(BIN)/python scripts/lowest_versions.py > .venv-lowest/lowest.txt
	.venv-lowest/bin/python -m pip install --quiet --constraint .venv-lowest/lowest.txt --editable '.[dev]'
	.venv-lowest/bin/pytest -q -n auto

# SPEC is specs/openapi.json of the repository discord/discord-api-spec, gzipped or not.
check-payloads: $(VENV)/.dev
	$(if $(SPEC),,$(error name Discord's OpenAPI spec: make check-payloads SPEC=openapi.json))
	$(BIN)/pytest -q -n auto -p tests.payloads.plugin --discord-spec="$(SPEC)"

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

wheel: $(VENV)/.dev
	$(BIN)/python scripts/check_wheel.py

browser-test: $(VENV)/.dev
	$(INSTALL) playwright
	$(BIN)/pytest -q tests/browser/*.py

gallery: $(VENV)/.dev
	$(BIN)/python scripts/gallery.py

# The peers are no dependencies of the bot, so they get an environment of their own.
bench: .venv-bench/.bench
	.venv-bench/bin/python -m bench

.venv-bench/.bench: pyproject.toml constraints.txt bench/requirements.txt
	$(MAKE) --no-print-directory VENV=.venv-bench .venv-bench/bin/python
	$(subst $(BIN),.venv-bench/bin,$(INSTALL)) --editable . --requirement bench/requirements.txt
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.demo $(VENV)/.dev: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV), which takes a minute the first time"
	$(INSTALL) --editable '.[$*]'
	@touch $@
