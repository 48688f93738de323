version: "3.1"

# Unknown, urgent and restricted messages need no rule: UnknownIntentPolicy answers them.
rules:
  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: thank
    steps:
      - intent: thank
      - action: utter_thank

  - rule: ask hours
    steps:
      - intent: ask_hours
      - action: utter_hours

  - rule: ask location
    steps:
      - intent: ask_location
      - action: utter_location

  - rule: ask price
    steps:
      - intent: ask_price
      - action: utter_price

  - rule: ask insurance
    steps:
      - intent: ask_insurance
      - action: utter_insurance

  - rule: ask department
    steps:
      - intent: ask_department
      - action: utter_department

  - rule: ask check preparation
    steps:
      - intent: ask_check_preparation
      - action: utter_check_preparation

  - rule: ask report
    steps:
      - intent: ask_report
      - action: utter_report

  - rule: ask diet
    steps:
      - intent: ask_diet
      - action: utter_diet

  - rule: cancel an earlier booking
    condition:
      - active_loop: null
    steps:
      - intent: cancel_appointment
      - action: utter_cancel_appointment

  - rule: start a booking
    steps:
      - intent: book_appointment
      - action: booking_form
      - active_loop: booking_form

  - rule: finish a booking
    condition:
      - active_loop: booking_form
    steps:
      - action: booking_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: action_finish_booking

  # UnknownIntentPolicy also runs this for any other way of giving up, such as 算了.
  - rule: stop a booking
    condition:
      - active_loop: booking_form
    steps:
      - intent: cancel_appointment
      - action: action_deactivate_loop
      - active_loop: null
      - action: action_finish_booking
