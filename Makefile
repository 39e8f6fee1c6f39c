PREFIX ?= $(HOME)/.local
COMPILER ?= bun
DENO_VERSION = 2.9.6
BIN = $(DESTDIR)$(PREFIX)/bin
BINARIES = hardwon $(basename $(notdir $(wildcard hooks/*.ts)))
SOURCES = $(shell find hooks cli lib -name '*.ts') scripts/binaries.ts scripts/compile.ts

# Deno 2.9 or later on PATH, or else the pinned one from npm.
DENO := $(shell deno --version 2>/dev/null | grep -Eq '^deno 2\.(9|[1-9][0-9])\.' && command -v deno)
ifeq ($(DENO),)
DENO := $(CURDIR)/.tools/node_modules/deno/deno
endif
export DENO_NO_UPDATE_CHECK = 1
# The tools' caches stay in the checkout, so that a build leaves the home folder alone.
export DENO_DIR ?= $(CURDIR)/.tools/deno-cache

.PHONY: build install uninstall demo check test format bench soak package clean

build: deno dist/.built-by-$(COMPILER)

install: build
	mkdir -p "$(BIN)"
	@# A running hook cannot be overwritten, but it can be replaced.
	@for name in $(BINARIES); do \
	  cp "dist/$$name" "$(BIN)/.$$name.new" && mv -f "$(BIN)/.$$name.new" "$(BIN)/$$name" || exit 1; \
	done
	@echo "Copied the six binaries to $(BIN)"
	@$(if $(DESTDIR),,"$(BIN)/hardwon" install)

uninstall:
ifeq ($(DESTDIR),)
	@if [ -x "$(BIN)/hardwon" ]; then \
	  for agent in claude codex gemini; do "$(BIN)/hardwon" uninstall --agent $$agent || exit 1; done; \
	fi
endif
	@for name in $(BINARIES); do rm -f "$(BIN)/$$name"; done
	@echo "Removed the binaries from $(BIN)"

demo: build
	@"$(DENO)" run -A scripts/demo.ts

check: deno node_modules/.installed
	@sh scripts/test.sh "$(DENO)" quick

test: build tests/clients/npm/node_modules/.installed
	@sh scripts/test.sh "$(DENO)"

format: node_modules/.installed
	"$(DENO)" fmt

bench: build
	@"$(DENO)" run -A tests/bench/bench.ts $(if $(PEER),--peer "$(PEER)") $(if $(RUNS),--runs $(RUNS))
	$(if $(SETS),@"$(DENO)" run -A tests/bench/quality.ts "$(SETS)")
	$(if $(SESSIONS),@"$(DENO)" run -A tests/bench/sessions.ts "$(SESSIONS)")

soak: build
	@"$(DENO)" run -A tests/soak.ts

package: build
	@"$(DENO)" run -A scripts/package.ts

clean:
	rm -rf dist

dist/.built-by-$(COMPILER): $(SOURCES) node_modules/.installed
	rm -f dist/.built-by-*
	"$(DENO)" run -A scripts/build.ts $(COMPILER)
	@touch $@

node_modules/.installed: deno.json deno.lock | deno
	"$(DENO)" install --quiet --frozen
	@touch $@

tests/clients/npm/node_modules/.installed: tests/clients/npm/deno.lock | deno
	cd tests/clients/npm && "$(DENO)" install --quiet --frozen
	@touch $@

.PHONY: deno
deno:
	@[ -x "$(DENO)" ] || { \
	  command -v npm >/dev/null || { echo "Install Deno 2.9 or later, or npm." >&2; exit 1; }; \
	  npm install --silent --no-save --cache .tools/npm-cache --prefix .tools deno@$(DENO_VERSION) && \
	  .tools/node_modules/.bin/deno --version >/dev/null; }
