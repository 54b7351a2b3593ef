# The papers' models: their tables, their benchmarks and the tagger's lexicon.
.PHONY: reproduce reproduce-docs bench-spectral lexicon

CORPORA ?= $(if $(SLOTD_SHARED),$(SLOTD_SHARED)/corpora)
need-corpora = $(if $(CORPORA),,$(error set CORPORA to the folder that has dstc2-asr.jsonl and dstc2-manual.jsonl))
PYTHON ?= python3

# The vectors that stand in for the 2014 paper's two sets.
NEWS ?= builtin
FREEBASE ?= .cache/glove.bin
reproduce = go run ./bench/papers -corpora "$(CORPORA)" -mapping testdata/mapping-2013.csv -news "$(NEWS)" -freebase "$(FREEBASE)"

reproduce: $(filter .cache/%,$(FREEBASE)) ## write both papers' tables and plots to .cache/papers, from CORPORA=folder
	$(need-corpora)
	$(reproduce) -out .cache/papers

reproduce-docs: $(filter .cache/%,$(FREEBASE)) ## renew those tables and plots in docs/papers.md
	$(need-corpora)
	$(reproduce) -out docs/papers -page docs/papers.md

bench-spectral: ## time spectral beside scikit-learn, which PYTHON must have, and on 50,000 words
	$(need-corpora)
	go build -o .cache/spectral ./bench/spectral
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(PYTHON) bench/spectral/compare.py .cache/spectral "$(CORPORA)/dstc2-asr.jsonl" 10 50
	.cache/spectral -words 50000
	.cache/spectral -words 50000 -clusters 50

# FrameNet 1.7 is corpora/framenet_v17 in conda-forge's nltk_data package.
lexicon: ## generate the tagger's lexicon from FRAMENET=path/to/framenet_v17
	$(if $(FRAMENET),,$(error set FRAMENET to the folder framenet_v17))
	go run ./frame/genlexicon "$(FRAMENET)" frame/lexicon.tsv
