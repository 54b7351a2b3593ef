nlu:
- intent: order
  examples: |
    - some [held-out](tea) tea
