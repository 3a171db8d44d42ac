PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

# Many tests start a process, and each would compile the packages afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo test lint snapshots lockstep slow-examples bench fuzz script-samples vscode test-grammar

setup: $(READY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

demo: $(READY)
	$(BIN)/chesslangc examples/skirmish.cl -o build/skirmish.py
	PYTHONPATH=build $(BIN)/python examples/demo.py

snapshots: $(READY)
	UPDATE_SNAPSHOTS=1 $(BIN)/pytest -q tests/compiler -k snapshot

test: $(READY)
	$(BIN)/pytest -q -ra -n auto

lockstep: $(READY)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[lockstep]"
	$(BIN)/python -m tests.library $(if $(INI),--ini "$(INI)") $(ONLY)

slow-examples: $(READY)
	SLOW_EXAMPLES=1 $(BIN)/pytest -q tests/test_docs.py -k balance

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/black --check --quiet .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(ONLY)

PARSERS ?= cl dice fen move
FUZZ_SECONDS ?= 600

fuzz: $(READY)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[fuzz]"
	status=0; for parser in $(PARSERS); do \
		$(BIN)/python -m tests.fuzz $$parser $(FUZZ_SECONDS) || status=1; \
	done; exit $$status

script-samples:
	node tests/compiler/script/samples/derive.js

NPM_INSTALL := npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts

# Both work in build/, so that no node_modules gets into the package.
vscode: $(READY)
	mkdir -p build/vscode
	cp chesslangc/editor/vscode/* build/vscode
	$(BIN)/python -m chesslangc.editor.textmate > build/vscode/chesslang.tmLanguage.json
	cd build/vscode && $(NPM_INSTALL) && npm run --silent package

test-grammar: $(READY)
	mkdir -p build/grammar
	cp tests/editor/grammar/package.json tests/editor/grammar/scopes.js build/grammar
	cd build/grammar && $(NPM_INSTALL)
	$(BIN)/pytest -q tests/editor/grammar/check_grammar.py
