# `make help` lists the targets. Those of one topic are in mk/.
.DEFAULT_GOAL := build
.PHONY: build demo demo-data test test-real lint help

# The tag leaves out a Markdown parser that slotd does not use, and that every command would have to set up.
build: ## build bin/slotd, one static binary
	CGO_ENABLED=0 go build -tags urfave_cli_no_docs -trimpath -o bin/slotd .

demo: build ## watch a ranking form, live, from the synthetic calls in testdata/
	@bin/slotd demo testdata/demo.jsonl

demo-data: ## generate testdata/demo.jsonl anew
	go run ./internal/synthetic/write -calls 200 > testdata/demo.jsonl

test: ## run the tests; TESTFLAGS=-race adds the race detector
	go test $(TESTFLAGS) -skip '^TestReal' ./...

test-real: ## run the checks on real data; they skip unless SLOTD_SHARED and SLOTD_REAL_VECTORS are set
	go test -count=1 -v -run '^TestReal' $$(grep -rl --include='*_test.go' '^func TestReal' . | xargs -n1 dirname | sort -u)

PYTHON_SOURCES = $(shell find . -name '*.py' -not -path './.cache/*')

# golangci-lint keys its cache by content but stores paths, so two checkouts must not share one.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.cache/golangci-lint
lint: ## run go vet, golangci-lint, ruff and mypy, which must be on the PATH
	go vet ./...
	golangci-lint run ./...
	ruff check $(PYTHON_SOURCES)
	ruff format --check $(PYTHON_SOURCES)
	mypy $(PYTHON_SOURCES)

help: ## list the targets
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /\t/' | expand -t 22

include $(wildcard mk/*.mk)
