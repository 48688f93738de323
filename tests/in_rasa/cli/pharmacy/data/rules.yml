version: "3.1"
rules:
  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: stock
    steps:
      - intent: ask_stock
      - action: utter_stock

  - rule: hours
    steps:
      - intent: ask_hours
      - action: utter_hours

  - rule: delivery
    steps:
      - intent: ask_delivery
      - action: utter_delivery

  - rule: pharmacist
    steps:
      - intent: pharmacist
      - action: utter_pharmacist

  - rule: sorry
    steps:
      - intent: nlu_fallback
      - action: utter_sorry

  - rule: start the order
    steps:
      - intent: order
      - action: order_form
      - active_loop: order_form

  - rule: finish the order
    condition:
      - active_loop: order_form
    steps:
      - action: order_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_ordered
