PYTHON ?= python3
ADDRESS ?= localhost
PORT ?= 8501
BIN := .venv/bin

.PHONY: run test test-all lint

run: .venv/.run
	$(BIN)/python -m core app --address $(ADDRESS) --port $(PORT)

test: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist loadfile -m "not (browser or real_data or subprocess)"

test-all: .venv/.dev .venv/node_modules/axe-core
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/.run: requirements.txt pyproject.toml allstar_lab/__init__.py
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --only-binary :all: -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

.venv/.dev: requirements-dev.txt .venv/.run
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

# The accessibility test skips without it.
.venv/node_modules/axe-core: | .venv/.run
	-npm install --silent --no-save --prefix .venv axe-core@4.14.1
