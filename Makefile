PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
DATA ?= data

BIN := .venv/bin

.PHONY: run test check bench fuzz mutants lock messages

run: .venv/room-installed
	$(BIN)/floorman serve --demo --data "$(DATA)" --host "$(HOST)" --port "$(PORT)"

# Four workers, since many tests wait on a server. Each server starts sooner from bytecode.
test: .venv/tests-installed
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder

check: .venv/tests-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.check_clauses
	npm run check
	npm test

bench: .venv/peers-installed
	$(BIN)/python -m bench

fuzz: .venv/tests-installed
	$(BIN)/pip install -q -c requirements.lock -e ".[fuzz]"
	$(BIN)/python -m fuzz

mutants: .venv/tests-installed
	$(BIN)/pip install -q -c requirements.lock -e ".[mutants]"
	$(BIN)/mutmut run
	$(BIN)/mutmut results

messages: .venv/room-installed
	$(BIN)/python -m scripts.messages $(NEW)

lock: .venv/tests-installed
	$(BIN)/uv pip compile -q --universal --no-header --no-annotate pyproject.toml --extra dev -o requirements.lock

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/room-installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/pip install -q -c requirements.lock -e .
	touch $@

.venv/tests-installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/pip install -q -c requirements.lock -e ".[dev]"
	touch $@ .venv/room-installed

.venv/peers-installed: .venv/tests-installed
	$(BIN)/pip install -q -c requirements.lock -e ".[bench]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
