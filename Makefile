PYTHON ?= python3
ADDRESS ?= localhost
PORT ?= 8501
BIN := .venv/bin
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

# `venv` keeps a folder's old Python. So .venv is made again if its Python is too old or gone, or
# if another one is asked for.
IN_USE := $(shell $(BIN)/python $(IS_NEW_ENOUGH) 2>/dev/null && $(BIN)/python --version)
WANTED := $(if $(filter file,$(origin PYTHON)),$(IN_USE),$(shell $(PYTHON) --version))
ifneq ($(or $(IN_USE),none),$(WANTED))
.PHONY: .venv/pyvenv.cfg
endif

SLOW := browser or real_data or subprocess

.PHONY: run test test-slow test-all lint

run: .venv/.run
	$(BIN)/python -m core app --address $(ADDRESS) --port $(PORT)

test: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist worksteal -m "not ($(SLOW))"

test-slow: .venv/.dev .venv/.npm
	$(BIN)/python -m pytest -n 2 --dist loadfile -m "$(SLOW)"

test-all: test test-slow

lint: .venv/.dev .venv/.npm
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	.venv/node_modules/.bin/eslint --config .ci/eslint.config.cjs core

.venv/pyvenv.cfg:
	@$(PYTHON) $(IS_NEW_ENOUGH) || { \
	  echo "All-Star Lab needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) --version 2>&1)."; \
	  echo "Name a newer one, as in: make run PYTHON=python3.12"; exit 1; }
	@echo "Making .venv with $$($(PYTHON) --version)."
	$(PYTHON) -m venv --clear .venv

.venv/.run: .venv/pyvenv.cfg requirements.txt pyproject.toml allstar_lab/__init__.py
	$(BIN)/python -m pip install --quiet --only-binary :all: -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

.venv/.dev: requirements-dev.txt .venv/.run
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

# ESLint checks the scripts, and axe-core the pages' accessibility.
.venv/.npm: | .venv/.run
	npm install --silent --no-save --prefix .venv eslint@9.39.5 @eslint/js@9.39.5 globals@16.5.0 axe-core@4.14.1
	touch $@
