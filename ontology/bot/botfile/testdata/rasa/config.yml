language: en
pipeline:
  - name: WhitespaceTokenizer
  - name: RegexEntityExtractor
  - name: DucklingEntityExtractor
    dimensions: [number]
