PYTHON ?= python3
EXTRAS ?=
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint requirements.lock
CPU_TORCH = $(shell grep '^torch==' requirements.lock)+cpu
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu

.PHONY: run test lint install

run: install
	$(BIN)/corefcore app $(ARGS)

# In their own order, the long browser tests do not come last and leave a core idle.
test: lint
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(abspath $(BIN)):$$PATH" npm run --silent check

# Only what running needs, unless EXTRAS names more: make install EXTRAS="stanza dask"
install: .venv/installed-app $(EXTRAS:%=.venv/installed-%)

.venv/installed-%: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	$(PIP) --editable '.$(filter-out [app],[$*])'
	$(BIN)/python -m compileall -q corefcore
	touch $@

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "corefcore needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

# Stanza brings torch, which on Linux is by default a CUDA build of gigabytes. Look for the CPU build
# among pip's own sources, then in PyTorch's index; where neither has it, the default one follows.
.venv/installed-stanza .venv/installed-dev: .venv/cpu-torch
.venv/cpu-torch: requirements.lock | .venv/pyvenv.cfg
	$(PIP) --no-deps --no-compile $(CPU_TORCH) 2>/dev/null \
	  || $(PIP) --no-deps --no-compile $(CPU_TORCH) --index-url $(TORCH_INDEX) --retries 1 --timeout 10 2>/dev/null \
	  || echo "No CPU-only torch is on offer here; the default build will be installed."
	touch $@

# Only the checks need Node.
node_modules/installed: package.json package-lock.json
	npm ci
	touch $@
