# Needs only Python and make. Whatever else is missing is set up on first use.

PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/uv/bin/uv)
DEV := $(UV) run --frozen --all-extras
TOOLS := $(DEV) sh scripts/with-tools

.PHONY: play test bench lint format

play: | $(UV)
	@$(UV) run --frozen --no-dev skipbo

# Compile first, or each worker would compile the same code.
test: node_modules/.package-lock.json | $(UV)
	$(DEV) python -m tests.warm_up
	$(TOOLS) chromium postgres -- pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

# pygame is for PettingZoo's Connect Four, a yardstick.
bench: | $(UV)
	@for file in benchmarks/*.py; do \
		echo; echo "== $$file"; \
		$(DEV) --with pygame-ce sh scripts/with-tools chromium -- python $$file || exit; \
	done

lint: node_modules/.package-lock.json | $(UV)
	$(UV) lock --check
	$(DEV) ruff check
	$(DEV) ruff format --check
	$(DEV) mypy
	$(DEV) lint-imports --no-cache
	$(TOOLS) npm -- npm run check

format: node_modules/.package-lock.json | $(UV)
	$(DEV) ruff check --fix-only
	$(DEV) ruff format
	$(TOOLS) npm -- npm run format

node_modules/.package-lock.json: package-lock.json | $(UV)
	$(TOOLS) npm -- npm ci --no-audit --no-fund

# Debian's Python may come with pip but no venv.
.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv && .tools/uv/bin/pip install --quiet uv \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools/uv uv
