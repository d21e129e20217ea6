PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check $(PIP_ARGS) -c constraints.txt -e
PACKAGING := pyproject.toml constraints.txt factscribe.pth
# The demonstration always builds the sample, so it leaves other profiles' models alone.
SAMPLE := FACTSCRIBE_PROFILE=sample FACTSCRIBE_DUMP= FACTSCRIBE_DATASET=

.PHONY: demo test lint bench install install-dev

demo: install
	$(SAMPLE) $(BIN)/dagster asset materialize --select gcp_model
	printf 'Ada Lovelace | birth place | London\nLondon | country | England\n' \
		| $(SAMPLE) $(BIN)/factscribe generate -

# Three workers fill two cores, as many tests wait for a server. A file stays on one worker, so its
# fixtures are made once, and files start in the order that tests/conftest.py gives them.
test: install-dev
	$(BIN)/python -m pytest -n 3 --dist loadfile --no-loadscope-reorder $(PYTEST_ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# On the cpu profile's assets, unless FACTSCRIBE_PROFILE names another. See docs/performance.md.
bench: export FACTSCRIBE_PROFILE ?= cpu
bench: install-dev .bench/peers/installed
	$(BIN)/dagster asset materialize --select '*gcp_model'
	$(BIN)/python -m benchmarks $(BENCH_ARGS)

.bench/peers/installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .bench/peers
	.bench/peers/bin/python -m pip install --disable-pip-version-check $(PIP_ARGS) -r $<
	touch $@

install: .venv/installed
install-dev: .venv/installed-dev

.venv/installed: $(PACKAGING) | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/installed-dev: $(PACKAGING) | $(BIN)/python
	$(INSTALL) '.[dev]'
	touch $@ .venv/installed

$(BIN)/python:
	$(PYTHON) -m venv .venv
