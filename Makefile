PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: demo test check lint

demo: .venv/installed
	$(BIN)/snc-search run example

test: .venv/installed
	$(BIN)/pytest -n 2

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test
	$(BIN)/pytest -n 2 -m slow

.venv/installed: pyproject.toml .python-version
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
