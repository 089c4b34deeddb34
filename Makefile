# Each target installs what it needs. `demo` and `test` share the release build, so it is compiled once.

TOOLS := .tools/bin
SHELL_SCRIPTS := .ci/run scripts/*.sh models/train/run.sh
TEST_ALL := cargo test --release --locked
# Without the app, and with overflow checks.
TEST_ENGINE := cargo test --no-default-features --locked

.PHONY: demo test lint web dist cross-check bench simulate soak fuzz model

demo:
	@scripts/need.sh chrome
	cargo build --release --locked
	@scripts/demo.sh

test: node_modules/.package-lock.json
	@scripts/need.sh chrome firefox xvfb test-fonts
	@# Each build keeps only one core busy for minutes on end, so the two run side by side.
	scripts/web.sh & $(TEST_ALL) --tests --no-run && wait $$!
	@# The browser's tests wait a lot. So more of them run than there are cores, and the last build takes what is left.
	nice -n 19 $(TEST_ENGINE) --no-run --quiet & RUST_TEST_THREADS=$${RUST_TEST_THREADS:-4} $(TEST_ALL) --tests && wait $$!
	$(TEST_ALL) --doc
	$(TEST_ENGINE)

lint: node_modules/.package-lock.json $(TOOLS)/mypy
	@scripts/need.sh clippy shellcheck
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	cargo clippy --locked --no-default-features --features vision -- -D warnings
	cargo clippy --locked --no-default-features --features webapp -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc --project web/app
	$(TOOLS)/ruff check
	$(TOOLS)/ruff format --check
	$(TOOLS)/mypy --strict --ignore-missing-imports models/train
	shellcheck $(SHELL_SCRIPTS)

web:
	scripts/web.sh

dist:
	scripts/dist.sh

cross-check:
	scripts/cross-check.sh

bench: web
	@scripts/need.sh chrome
	cargo bench --locked --bench solver --bench hints --bench generate --bench killer --bench vision --bench play --bench browser --bench webapp

simulate:
	GAMES=0..10000 cargo test --release --locked --lib simulated_games -- --nocapture

soak:
	@scripts/need.sh chrome
	cargo bench --locked --bench soak

# Besides fuzz/seeds, the seeds are our own boards in each format, and the saved games that the tests keep.
fuzz:
	cargo fuzz --version || cargo install --locked cargo-fuzz
	cargo build --release --locked
	mkdir -p fuzz/corpus/save
	cp -R fuzz/seeds/* fuzz/corpus
	cp fixtures/saves/* fuzz/corpus/save
	for format in grid line spf sdk csv pretty json sudokuwiki; do \
		target/release/sudoku-pilot convert fixtures/pictures/board.json --to $$format -o fuzz/corpus/read/$$format; \
	done
	for format in json f-puzzles perfect-sudoku; do \
		target/release/sudoku-pilot generate --rules killer --level hard --seed 1 --to $$format -o fuzz/corpus/read/killer-$$format; \
	done
	for target in read links workbook save; do \
		cargo fuzz run --sanitizer none --no-trace-compares $$target -- -max_total_time=600 -max_len=1024 -timeout=10 -dict=fuzz/words.dict || exit; \
	done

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
