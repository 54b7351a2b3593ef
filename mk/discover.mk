# The discover model: its dictionary and its figures.

# WordNet 3.1 is corpora/wordnet31 in conda-forge's nltk_data package.
.PHONY: dictionary
dictionary: ## Generate the English dictionary from WORDNET=path/to/wordnet31
	$(if $(WORDNET),,$(error set WORDNET to the folder wordnet31))
	go run ./english/gen "$(WORDNET)" english
