# Each target sets up .venv for itself, from nothing but Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: audit cross-check report report-check test docs lint gallery fuzz mutants bench

audit: .venv/has-base
	$(BIN)/verified-rates audit

cross-check: .venv/has-cvc5
	$(BIN)/verified-rates audit --cross-check

report: .venv/has-report
	$(BIN)/verified-rates audit --html build/report

# Opens every page of the report in Chromium, and fails if a formula is cut off.
report-check: report .venv/has-dev
	REPORT_SITE=build/report $(BIN)/pytest -q tests/audit/test_report.py -k whole_report

test: lint
	$(BIN)/pytest -q -n auto --dist loadgroup $(PYTEST_FLAGS)

docs: .venv/has-dev
	$(BIN)/python docs/generator

bench: .venv/has-bench
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/dask_sweep.py
	$(BIN)/python benchmarks/inequalities/run.py

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: .venv/has-base
	GATE_SEEDS=20 $(BIN)/pytest -q -n auto tests/gate/test_gallery.py tests/gate/test_scale.py tests/gate/test_own_learners.py
	SEARCH_SEEDS=10 $(BIN)/pytest -q -n auto tests/checking/test_gallery.py tests/checking/test_best_constant.py

fuzz: .venv/has-base
	FUZZ_CASES=100000 $(BIN)/pytest -q -s tests/kernel/test_random_theorems.py -k every_theorem

# Lists the survivors. MUTANTS='verified_rates.learners.*' runs only those.
mutants: .venv/has-mutants
	nice $(BIN)/mutmut run --max-children 1 $(if $(MUTANTS),'$(MUTANTS)')
	$(BIN)/mutmut results

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

# has-NAME records that the extra NAME is installed, and has-base the package alone.
.venv/has-%: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".$(if $(filter base,$*),,[$*])"
	@touch $@
