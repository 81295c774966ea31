IS_SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name $(IS_SUPPORTED) 2> /dev/null && echo $$name && exit; done; echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: build test lint docs bench

# The demo. For your own posts: make build VARS='{input: my_posts/, output: my_market}'
build: .venv/.product
	$(BIN)/dbt build $(if $(VARS),--vars '$(VARS)')

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile -ra

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint --processes 2 models tests

# The reference pages that are written from the settings and the marts' YAML.
docs: .venv/.dev
	$(BIN)/python docs/write_reference.py

# All of them, or some: make bench JOBS='encoders leads'
bench: .venv/.peers
	PYTHONPATH=.venv/peers $(BIN)/python -m benchmarks $(JOBS)

.venv/.product: pyproject.toml constraints.txt
	@$(BIN)/python $(IS_SUPPORTED) 2> /dev/null || $(PYTHON) $(IS_SUPPORTED) || { \
		echo "This needs Python 3.11 to 3.14, and $(PYTHON) is not one. Install one, for example with" \
			"'uv python install 3.13', and run: make build PYTHON=/path/to/python3.13"; exit 1; }
	@$(BIN)/python $(IS_SUPPORTED) 2> /dev/null || $(PYTHON) -m venv --clear .venv
	@echo "Installing into .venv, which takes a few minutes the first time."
	$(INSTALL) --editable .
	touch $@

.venv/.dev: .venv/.product
	$(INSTALL) --editable '.[dev]'
	@# The oldest DuckDB that must open market.duckdb. Its test skips where it has no wheel.
	-$(BIN)/python -m pip install --quiet --upgrade --no-deps --only-binary :all: --target .venv/duckdb-1.1 duckdb==1.1.3
	touch $@

# Peers stay out of the product's packages. twarc-csv needs an older pandas than the rest.
.venv/.peers: .venv/.dev benchmarks/peers.txt
	$(INSTALL) --upgrade --no-deps --target .venv/peers --requirement benchmarks/peers.txt
	$(PYTHON) -m venv .venv/twarc
	.venv/twarc/bin/python -m pip install --quiet twarc-csv 'pandas<3'
	touch $@
