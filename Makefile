# `make demo` and `make test` do all their own set-up. They need only Python 3.11 to 3.13.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python

.PHONY: demo test lint docs bench

demo: .venv/.product
	$(BIN)/scholargraph demo

test: .venv/.dev
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.dev
	$(BIN)/python -m scripts.reference
	$(BIN)/python -m scripts.cookbook

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

.venv/.uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	touch $@

.venv/.product: pyproject.toml .venv/.uv
	$(INSTALL) --editable .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml .venv/.uv
	$(INSTALL) --editable '.[$*]'
	touch $@
