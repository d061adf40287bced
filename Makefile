# Each target first gets the tools that it lacks, or says what to install: see .tools/need.

SHELL := bash
.NOTPARALLEL:
.PHONY: run build dist test test-browsers lint soak bench bench-browser

export PATH := $(CURDIR)/target/tools/bin:$(CURDIR)/target/tools/rust/bin:$(CURDIR)/.tools/node_modules/.bin:$(PATH)
export CARGO_TARGET_DIR := $(CURDIR)/target

NEED := .tools/need
BROWSER_CRATES := --package game-wasm --package parlor-client --package parlor-gauge
# Where the page is built, so that nothing is compiled twice.
WASM := --target wasm32-unknown-unknown --target-dir target/page-build
SCRIPTS := .ci/run .tools/need

# Flags for the relay go in ARGS: make run ARGS='--listen 127.0.0.1:3000'
run: build
	target/release/parlor $(ARGS)

build:
	@$(NEED) wasm
	cargo build --locked --release --package parlor

dist: build
	name="parlor-$$(target/release/parlor --version | cut -d' ' -f2)-$$(rustc --print host-tuple)" && \
	mkdir -p dist "target/dist/$$name" && \
	cp -R target/release/parlor LICENSE README.md docs "target/dist/$$name" && \
	tar -czf "dist/$$name.tar.gz" -C target/dist "$$name" && \
	echo "dist/$$name.tar.gz"

# A filter goes in ARGS: make test ARGS=recovery
test:
	@$(NEED) wasm chromium npm wasm-test-runner
	cargo build --locked --workspace --bins --tests
	RELAY_BINARY=target/debug/parlor cargo test --locked --workspace --no-fail-fast -- $(ARGS)

test-browsers:
	@$(NEED) wasm chromium firefox webkit
	cargo test --locked --package parlor-tests --test browser -- --ignored

lint:
	@$(NEED) wasm rust-lints npm shellcheck
	cargo fmt --all --check
	PARLOR_SKIP_PAGE=1 cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked $(BROWSER_CRATES) --all-targets $(WASM) --profile wasm-dev -- -D warnings
	eslint --config .tools/eslint.config.mjs --max-warnings 0 .
	tsc --project .tools
	shellcheck $(SCRIPTS)

soak:
	cargo run --locked --release --package parlor-tests --bin soak -- $(ARGS)

bench: bench-relay bench-browser

# Parts go in ARGS: make bench-browser ARGS='stalls frames'
bench-browser: build
	@$(NEED) chromium
	cargo build --locked --package parlor-gauge $(WASM) --profile wasm
	RELAY_BINARY=target/release/parlor cargo bench --locked --package parlor-tests --profile dev --bench bench-browser -- $(ARGS)
