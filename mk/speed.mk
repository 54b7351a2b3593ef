# The benchmark of the whole binary, beside a baseline in Python. docs/speed.md has the method.
.PHONY: bench bench-docs bench-strain

SIZES ?= 1000 100000 1000000 10000000

# With the two OPENBLAS settings unset, NumPy gets this processor's own kernels.
bench: build .cache/baseline ## time every command and format at SIZES utterances, beside Python; needs Linux and 8 GB of disk
	go build -o .cache/traffic ./bench/whole/traffic
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE .cache/baseline/bin/python bench/whole/measure.py \
		--binary bin/slotd --traffic .cache/traffic --work .cache/whole $(BENCHFLAGS) $(SIZES)

bench-docs: ## put the last results of `make bench` in docs/speed.md
	$(MAKE) bench BENCHFLAGS='--only tables --page docs/speed.md'

bench-strain: build .cache/baseline ## measure an idle daemon on 500,000 files, and memory under ever-new words
	.cache/baseline/bin/python bench/whole/strain.py --binary bin/slotd --work .cache/strain $(BENCHFLAGS)

.cache/baseline:
	micromamba create -qy -p $(CURDIR)/$@ -c conda-forge python=3.14 numpy orjson matplotlib-base
