# The long simulation of faults.
.PHONY: soak

KILLS ?= 1000
SEED ?= 1

soak: ## kill the daemon KILLS times amid writes, rotations, corrections and forgetting
	go test -count=1 -v -timeout 0 ./soak -kills $(KILLS) -seed $(SEED) -every 10 -burst 600
