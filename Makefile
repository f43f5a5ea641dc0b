PYTHON ?= python3
PORT ?= 8501
BIN := .venv/bin

.PHONY: run test lint lock

run: .venv/installed
	$(BIN)/warta --port $(PORT)

# Four at a time even on two cores: a third of the tests' time is spent waiting for other processes.
test: .venv/installed
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 4 --dist worksteal

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock: .venv/installed
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Warta needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet "$$(grep '^uv==' requirements.txt)"
	$(BIN)/uv pip install --python .venv --quiet --compile-bytecode --requirement requirements.txt
	$(BIN)/uv pip install --python .venv --quiet --no-deps --no-build-isolation --editable .
	touch $@
