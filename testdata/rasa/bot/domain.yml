version: "3.1"

intents:
  - find_restaurant
  - ask_details
  - goodbye

entities:
  - cuisine
  - area

slots:
  cuisine:
    type: text
    mappings:
      - type: from_entity
        entity: cuisine
  area:
    type: categorical
    values:
      - centre
      - north
      - south
      - east
      - west
    mappings:
      - type: from_entity
        entity: area

forms:
  restaurant_form:
    required_slots:
      - cuisine
      - area

responses:
  utter_ask_cuisine:
    - text: What kind of food would you like?
  utter_ask_area:
    - text: Which area of town do you have in mind?
