PREFIX ?= $(HOME)/.local
COMPILER ?= bun
SYSTEMS ?= linux-x64 linux-arm64 darwin-arm64 darwin-x64 windows-x64
DENO_VERSION = 2.9.6
BIN = $(DESTDIR)$(PREFIX)/bin
BINARIES = hardwon $(basename $(notdir $(wildcard hooks/*.ts)))
SOURCES = $(shell find launcher hooks cli lib -name '*.ts') scripts/binaries.ts scripts/compile.ts \
  scripts/lazy_requires.ts
export HOOK_TESTS = $(wildcard $(addsuffix /*_e2e_test.ts, \
  $(addprefix tests/,capture checkpoint gates nudge recall remarks rules runner)))

# Deno 2.9 or later on PATH, or else the pinned one from npm.
DENO := $(shell deno --version 2>/dev/null | grep -Eq '^deno 2\.(9|[1-9][0-9])\.' && command -v deno)
ifeq ($(DENO),)
DENO := $(CURDIR)/.tools/node_modules/deno/deno
endif
export DENO_NO_UPDATE_CHECK = 1
# The tools' caches stay in the checkout, so that a build leaves the home folder alone.
export DENO_DIR ?= $(CURDIR)/.tools/deno-cache

.PHONY: build shipped install uninstall demo picture check test test-all test-arm test-windows format bench soak package clean

build: deno dist/.built-by-$(COMPILER)

# One binary under the six names, in dist/bin. This is what is installed, packed and tested.
shipped: deno dist/.shipped-by-$(COMPILER)

install: shipped
	@"$(DENO)" run -A scripts/place.ts "$(BIN)"
	@$(if $(DESTDIR),,"$(BIN)/hardwon" install)

uninstall:
ifeq ($(DESTDIR),)
	@if [ -x "$(BIN)/hardwon" ]; then "$(BIN)/hardwon" uninstall --agent all; fi
endif
	@for name in $(BINARIES); do rm -f "$(BIN)/$$name"; done
	@echo "Removed the binaries from $(BIN)"

demo: shipped
	@"$(DENO)" run -A scripts/demo.ts

picture: shipped
	@"$(DENO)" run -A scripts/picture.ts

check: deno node_modules/.installed
	@sh scripts/test.sh "$(DENO)" check

test: shipped tests/clients/npm/node_modules/.installed
	@sh scripts/test.sh "$(DENO)" test

test-all: build shipped tests/clients/npm/node_modules/.installed
	@sh scripts/test.sh "$(DENO)" all

test-arm: node_modules/.installed
	"$(DENO)" run -A scripts/ship.ts bun linux-arm64
	HOOKS_RUNTIME=qemu "$(DENO)" task --quiet test $(HOOK_TESTS)


test-windows: node_modules/.installed
	@$(MAKE) --no-print-directory package SYSTEMS=windows-x64
	wine .tools/runtimes/windows-x64/node_modules/.deno/@oven+bun-windows-x64@*/node_modules/@oven/*/bin/bun.exe test tests/windows

format: node_modules/.installed
	"$(DENO)" fmt

BENCH = "$(DENO)" run -A tests/bench/bench.ts $(if $(RUNS),--runs $(RUNS)) $(if $(ONLY),--only "$(ONLY)")
bench: shipped
	@$(BENCH) $(if $(PEER),--peer "$(PEER)") $(if $(BESIDE),--beside "$(BESIDE)")
	@$(BENCH) --bytecode $(if $(BESIDE_BYTECODE),--beside "$(BESIDE_BYTECODE)")
	$(if $(SETS),@"$(DENO)" run -A tests/bench/quality.ts "$(SETS)")
	$(if $(SESSIONS),@"$(DENO)" run -A tests/bench/sessions.ts "$(SESSIONS)")

soak: shipped
	@"$(DENO)" run -A tests/soak.ts
	@"$(DENO)" run -A tests/soak.ts --file-per-lesson

package: node_modules/.installed
	@"$(DENO)" run -A scripts/ship.ts $(COMPILER) $(SYSTEMS)
	@"$(DENO)" run -A scripts/package.ts dist $(SYSTEMS)

clean:
	rm -rf dist

dist/.built-by-$(COMPILER): $(SOURCES) node_modules/.installed
	rm -f dist/.built-by-*
	"$(DENO)" run -A scripts/build.ts $(COMPILER)
	@touch $@

dist/.shipped-by-$(COMPILER): $(SOURCES) node_modules/.installed
	@rm -f dist/.shipped-by-*
	"$(DENO)" run -A scripts/ship.ts $(COMPILER)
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
