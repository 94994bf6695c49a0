# Needs Python, make and a C++ compiler. uv finds or fetches the Python of .python-version.
PYTHON ?= python3
UV := .uv/bin/uv

.PHONY: run up test check bench install

run: install
	@.venv/bin/aspectra run

up: install
	@.venv/bin/aspectra up

test: install
	.venv/bin/pytest --numprocesses 2 --dist loadgroup

check: install
	.venv/bin/ruff format --check .
	.venv/bin/ruff check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# make bench DATA=FOLDER [ONLY="topics lists"]; see docs/performance.md
bench: $(UV)
	@$(UV) sync --locked --inexact --quiet --group bench
	.venv/bin/python -m benchmarks $(DATA) $(ONLY)

install: $(UV)
	@$(UV) sync --locked --inexact --quiet

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet --disable-pip-version-check uv
