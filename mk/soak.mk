# The long tests: a simulation of faults, and the fuzzers.
.PHONY: soak fuzz

KILLS ?= 1000
SEED ?= 1
FUZZTIME ?= 3m

soak: ## kill the daemon KILLS times amid writes, rotations, corrections and forgetting
	go test -count=1 -v -timeout 0 ./soak -kills $(KILLS) -seed $(SEED) -every 10 -burst 600

fuzz: ## run every fuzz target for FUZZTIME
	@grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z0-9]*' . | while IFS=': ' read -r file _ target; do \
		go test "$${file%/*}" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit; \
	done
