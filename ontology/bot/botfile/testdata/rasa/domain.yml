version: "3.1"

intents:
- greet
- order:   # the main one
    use_entities: true

entities: [tea, cup, number]

slots:
    drink:
        type: text
        mappings:
          - type: from_entity
            entity: tea
    cup:
        type: categorical
        values:
        - small
        - large   # the default
        mappings:
          - type: from_entity
            entity: cup
    quantity:
        type: float
        mappings:
          - type: from_entity
            entity: number

# What the bot says.
responses:
    utter_greet:
    - text: "Which tea, ${SHOP_NAME} asks?"
