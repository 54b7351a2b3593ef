version: "3.1"

nlu:
- intent: find_restaurant
  examples: |
    - i fancy [italian](cuisine) tonight
    - any [chinese](cuisine) places in the [north](area)
    - somewhere near the [centre](area)

- intent: ask_details
  examples: |
    - where is it
    - how do i ring them

- intent: goodbye
  examples: |
    - bye
    - that will do

# The cuisines in the listings.
- lookup: cuisine
  examples: |
    - chinese
    - french
    - indian
    - italian
    - welsh

- lookup: area
  examples: |
    - centre
    - north
    - south
    - east
    - west
