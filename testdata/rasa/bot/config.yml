recipe: default.v1
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - name: DIETClassifier
    entity_recognition: false
  - name: RegexEntityExtractor
  - name: EntitySynonymMapper
  - name: FallbackClassifier
