# The discover model: its dictionary and its figures.

# WordNet 3.1 is corpora/wordnet31 in conda-forge's nltk_data package.
.PHONY: dictionary
dictionary: ## generate the English dictionary from WORDNET=path/to/wordnet31
	$(if $(WORDNET),,$(error set WORDNET to the folder wordnet31))
	go run ./english/gen "$(WORDNET)" english

.PHONY: discover-quality
discover-quality: ## renew the tables in docs/discover-quality.md, from CORPORA=folder and VECTORS=file
	$(if $(and $(CORPORA),$(VECTORS)),,$(error set CORPORA to the folder of labelled corpora, and VECTORS to the real vectors))
	go run ./bench/discover -corpora "$(CORPORA)" -vectors "$(VECTORS)" -page docs/discover-quality.md
