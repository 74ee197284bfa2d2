PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test browser benchmark docs lock

run: .venv/run-installed
	$(BIN)/nodule-desk serve $(ARGS)

test: .venv/test-installed browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -q --cov

benchmark: .venv/test-installed browser
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/test-installed
	$(BIN)/python -m docs.generate

# Chromium on PATH, or else Playwright's, or else Debian's.
browser: .venv/test-installed
	@command -v chromium || command -v chromium-browser \
		|| test -e .venv/playwright-chromium \
		|| { $(BIN)/playwright install --with-deps chromium && touch .venv/playwright-chromium; } \
		|| { sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); $$sudo apt-get update && $$sudo apt-get install -y chromium fonts-liberation; }

# Needs uv. The lock file constrains both installs below.
lock:
	uv pip compile pyproject.toml --extra test --universal --python-version 3.11 --no-header --no-annotate -qo requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-installed: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/python -m pip install -q -c requirements.lock -e .
	touch $@

.venv/test-installed: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/python -m pip install -q -c requirements.lock -e '.[test]'
	touch $@ .venv/run-installed
