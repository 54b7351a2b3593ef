version: "3.1"
nlu:
- intent: greet
  examples: |
    - hello
- intent: order
  examples: |
    - a [big]{"entity": "cup", "value": "large"} pot of [assam](tea)
    - [two](number) cups of [bergamot](tea:earl grey)

# Keep this in step with the menu.
- lookup: tea
  examples: |
    - assam
    - earl grey
    - sencha
    - green

- synonym: sencha
  examples: |
    - green
