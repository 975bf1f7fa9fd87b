# Every target sets up what it needs: a virtual environment in .venv, and Redis.

HOST ?= 127.0.0.1
PORT ?= 8000
DATA_DIR ?= .data
SETS ?= lowest newest valkey
PACKAGES := rules-core api-service clients/python
PROJECTS := $(PACKAGES:%=%/pyproject.toml)

export PATH := $(CURDIR)/.venv/bin:$(CURDIR)/.tools/redis/bin:$(PATH)
# Tests start many processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
SETUP := sh deploy/setup.sh

.PHONY: help run test test-slow lint versions clients browsers chaos fuzz mutants mistakes cases bench arena dist openapi lock redis dev

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile

run: .venv/runtime.done redis ## Start the service (HOST, PORT, DATA_DIR, WORKERS)
	@exec $(BIN)/signalbox-api serve --host "$(HOST)" --port "$(PORT)" --data-dir "$(DATA_DIR)" \
		$(WORKERS:%=--workers %)

test: dev ## Run the tests (ARGS go to pytest)
	@$(SETUP) test-programs
	$(BIN)/pytest -q -n 4 --dist loadfile --no-loadscope-reorder -m "not slow" $(ARGS)

test-slow: dev ## Run the long tests, which `test` leaves out
	@$(SETUP) test-programs
	$(BIN)/pytest -q -n 3 -m slow $(ARGS)

lint: .venv/dev.done ## Run ruff, mypy, import-linter, tsc and Redocly
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python clients/generate --check
	@$(SETUP) node
	cd clients/typescript && npm ci --no-audit --no-fund && npm run check
	cd clients/web && npm ci --no-audit --no-fund && npm run check
	@mkdir -p .tools/openapi
	for id in "" london europe; do \
		$(BIN)/python -m signalbox_api.http.openapi $$id > .tools/openapi/api$$id.json || exit; done
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
		npx --yes @redocly/cli@2.83.0 lint --format summary .tools/openapi/*.json

versions: dev ## Test the lowest dependencies, and the newest Python, Redis and Valkey (SETS, ARGS)
	@$(SETUP) test-programs
	sh deploy/versions.sh "$(SETS)" -n 3 --dist loadfile $(ARGS)

clients: dev ## Generate Dart, Kotlin, Java, Python and Swift clients, and try them
	@$(SETUP) native
	ALL_CLIENTS=1 CONDA_PREFIX=$(CURDIR)/.tools/native PATH="$$PATH:$(CURDIR)/.tools/native/bin" \
		$(BIN)/pytest -q --timeout 900 tests-integration/generated $(ARGS)

browsers: dev ## Play each game in Firefox and WebKit
	@$(SETUP) browsers
	CI=1 $(BIN)/pytest -q --timeout 900 tests-integration/web/other_browsers/play.py

chaos: dev ## Kill workers, Redis and the service under load, and migrations, backups and restores
	CHAOS_ROUNDS=20 $(BIN)/pytest -qs --timeout 1800 tests-integration/production/test_kill*.py

fuzz: dev ## Run Schemathesis for longer than the tests do
	FUZZ_EXAMPLES=400 $(BIN)/pytest -q --timeout 1800 -k schemathesis tests-integration/production

mutants: .venv/dev.done ## Measure the conformance kit against machine-made faults (ARGS=--help)
	cd tests-integration && ../$(BIN)/python -m conformance.mutants $(ARGS)

mistakes: .venv/dev.done ## Measure the conformance kit against mistakes in a JavaScript port (ARGS=--help)
	@$(SETUP) node
	cd tests-integration && ../$(BIN)/python -m conformance.mistakes $(ARGS)

cases: .venv/dev.done ## Record the conformance kit's boards, games and positions again
	cd tests-integration && ../$(BIN)/python -m conformance.record $(ARGS)

bench: dev ## Measure speed and memory
	@$(SETUP) node
	$(BIN)/python rules-core/bench/london_playout.py
	$(BIN)/python rules-core/bench/europe_playout.py
	$(BIN)/python rules-core/bench/europe_scoring.py
	$(BIN)/python rules-core/bench/europe_move.py
	cd tests-integration && ../$(BIN)/python -m bench $(ARGS)

arena: .venv/dev.done ## Play the bots against each other (ARGS=--help)
	$(BIN)/python rules-core/bench/arena.py $(ARGS)

dist: .venv/runtime.done ## Build the three wheels in dist/
	$(BIN)/pip wheel -q --no-deps -w dist $(PACKAGES:%=./%)

openapi: .venv/dev.done ## Write api-service/openapi.json, the SDKs' generated files and the served SDK
	$(BIN)/python -m signalbox_api.http.openapi > api-service/openapi.json
	$(BIN)/python clients/generate
	cd clients/typescript && npm ci --no-audit --no-fund && npm run generate && npm run bundle

lock: .venv/dev.done ## Pin the dependencies again (ARGS=--upgrade)
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		--group dev $(PROJECTS) --no-emit-package signalbox-rules -o requirements.lock $(ARGS)

dev: .venv/dev.done redis

redis: .venv/runtime.done
	@$(SETUP) redis

.venv/runtime.done: requirements.lock $(PROJECTS)
	@$(SETUP) venv
	@echo "Installing Signalbox in .venv. This takes about a minute, once."
	@$(BIN)/pip install --disable-pip-version-check -c requirements.lock $(PACKAGES:%=-e ./%)
	@touch $@

.venv/dev.done: .venv/runtime.done
	@echo "Installing the development tools in .venv."
	@$(BIN)/pip install --disable-pip-version-check -r requirements.lock
	@touch $@
