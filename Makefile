# Each target installs what it needs. `demo` and `test` share the release build, so it is compiled once.

TOOLS := .tools/bin
SHELL_SCRIPTS := .ci/run scripts/*.sh models/train/run.sh

.PHONY: demo test lint bench soak model

demo:
	@scripts/need.sh chrome
	cargo build --release --locked
	@scripts/demo.sh

test:
	@scripts/need.sh chrome xvfb test-fonts
	cargo test --release --locked
	@# Once more without the app, and with overflow checks.
	cargo test --no-default-features --locked

lint: node_modules/.package-lock.json $(TOOLS)/mypy
	@scripts/need.sh clippy shellcheck
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps
	npx biome ci --error-on-warnings
	npx tsc
	$(TOOLS)/ruff check
	$(TOOLS)/ruff format --check
	$(TOOLS)/mypy --strict --ignore-missing-imports models/train
	shellcheck $(SHELL_SCRIPTS)

bench:
	@scripts/need.sh chrome
	cargo bench --locked --bench solver --bench hints --bench generate --bench vision --bench play --bench browser

soak:
	@scripts/need.sh chrome
	cargo bench --locked --bench soak

model:
	models/train/run.sh

node_modules/.package-lock.json: package-lock.json
	@scripts/need.sh node
	npm ci

$(TOOLS)/mypy: scripts/lint-requirements.txt
	@scripts/need.sh python
	python3 -m venv .tools
	$(TOOLS)/pip install --quiet --requirement $<
	touch $@
