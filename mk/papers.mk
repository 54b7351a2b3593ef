# The papers' models: the tagger's lexicon, the tables and the benchmark.

# FrameNet 1.7 is corpora/framenet_v17 in conda-forge's nltk_data package.
.PHONY: lexicon
lexicon: ## Generate the tagger's lexicon from FRAMENET=path/to/framenet_v17
	$(if $(FRAMENET),,$(error set FRAMENET to the folder framenet_v17))
	go run ./frame/genlexicon "$(FRAMENET)" frame/lexicon.tsv
