PYTHON ?= python3
PORT ?= 8000
SOLUTIONS ?= 1
PREVIEW ?= _build/preview

# Every path is relative, so the checkout's own path may hold spaces.
BIN := .venv/bin
READY := .venv/.installed
BUILD := $(BIN)/jupyter-book build . --warningiserror --nitpick --keep-going
# A worker to a core, so each keeps to one thread.
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4
export PYTHONUTF8 := 1
# pip compiles nothing, so Python must be free to keep what it compiles, or every kernel starts seconds late.
unexport PYTHONDONTWRITEBYTECODE
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: serve book test package quick lint lab pdf preview bench requirements clean

# `make test` builds the book while the package's checks run. Any other two targets might write in one folder.
ifeq ($(MAKECMDGOALS),test)
MAKEFLAGS += --jobs=2
else
.NOTPARALLEL:
endif

serve: book
	@$(BIN)/python -m book.extension.serve _build/html --port $(PORT)

# Warnings and errors still reach the terminal.
book: $(READY)
	@echo "Building the book in _build/html. Running every chapter takes a few minutes; _build/build.log follows it."
	@mkdir -p _build
	@$(BUILD) > _build/build.log

test: book package
	$(PYTEST) tests/extension tests/book

package quick: lint
	$(PYTEST) --ignore tests/book --ignore tests/extension $(if $(filter quick,$@),-m "not long")

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# A reader's copies are never overwritten.
lab: book
	@mkdir -p lab
	@for new in _build/html/_sources/notebooks/*.ipynb; do test -e "lab/$${new##*/}" || cp "$$new" lab; done
	@echo "The notebooks in lab/ are yours to change. Delete one to get the book's current version."
	$(BIN)/jupyter lab lab

pdf: $(READY)
	$(BIN)/python -m book.extension.tex
	MINIMAX_SPCA_SOLUTIONS=$(SOLUTIONS) $(BUILD) --builder latex
	cd _build/latex && latexmk -pdf -silent -interaction=nonstopmode -halt-on-error book.tex
	cp _build/latex/book.pdf _build/minimax-sparse-pca$(if $(filter 0,$(SOLUTIONS)),-homework).pdf

preview: $(READY)
	@mkdir -p $(PREVIEW)
	@printf 'format: jb-book\nroot: book/references\noptions: {numbered: true}\nchapters:\n' > $(PREVIEW)/_toc.yml
	@printf -- '- file: %s\n' $(PAGE) >> $(PREVIEW)/_toc.yml
	$(BIN)/jupyter-book build . --toc $(PREVIEW)/_toc.yml --path-output $(PREVIEW) --quiet

bench: book
	$(BIN)/python -m pip install --quiet -e ".[bench]"
	$(BIN)/python -m benchmarks $(SECTIONS)

requirements: $(READY)
	echo '-e .[test]' | $(BIN)/uv pip compile - --quiet --universal --python-version 3.11 \
		--no-annotate --custom-compile-command 'make requirements' --output-file requirements.txt

clean:
	rm -rf _build book/node_modules

# The stamp comes last, so a set-up that was interrupted starts again from an empty folder.
$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info[:2] <= (3, 13) or sys.exit("The book needs Python 3.11 to 3.13. Name one, as in: make serve PYTHON=python3.13")'
	rm -f $@
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --no-compile -r requirements.txt
	touch $@
