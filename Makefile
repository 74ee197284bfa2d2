PYTHON ?= python3
BIN := .venv/bin
APT = $$([ "$$(id -u)" = 0 ] || echo sudo) env DEBIAN_FRONTEND=noninteractive apt-get

.PHONY: run demo test browser postgresql benchmark docs lock

run: .venv/run-installed
	$(BIN)/nodule-desk serve --register "$${NODULE_DESK_REGISTER:-.register/register.db}" $(ARGS)

demo: .venv/run-installed
	$(BIN)/nodule-desk demo $(ARGS)

test: .venv/test-installed browser postgresql
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -q --cov

benchmark: .venv/test-installed browser postgresql
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/test-installed
	$(BIN)/python -m docs.generate

# Chromium on PATH, or else Playwright's, or else Debian's.
browser: .venv/test-installed
	@command -v chromium || command -v chromium-browser \
		|| test -e .venv/playwright-chromium \
		|| { $(BIN)/playwright install --with-deps chromium && touch .venv/playwright-chromium; } \
		|| { $(APT) update && $(APT) install -y chromium fonts-liberation; }

# The tests start a server of their own, from whichever initdb they find.
postgresql:
	@command -v initdb || ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null \
		|| { command -v brew && brew install postgresql; } \
		|| { $(APT) update && $(APT) install -y postgresql; }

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
