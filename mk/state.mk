# The state and the folder: the long simulation and the ingestion benchmark.
.PHONY: soak bench-ingest

KILLS ?= 1000
SEED ?= 1

soak: ## kill the daemon KILLS times amid writes, rotations, corrections and forgetting
	go test -count=1 -v -timeout 0 ./soak -kills $(KILLS) -seed $(SEED) -every 10 -burst 600

bench-ingest: build ## time ingestion with ten thousand and a million stored, and an idle daemon
	go run ./bench/ingest -binary bin/slotd -work .cache/ingest $(BENCHFLAGS)
