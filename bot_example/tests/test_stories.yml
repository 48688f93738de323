version: "3.1"

stories:
  - story: taught questions are answered
    steps:
      - user: 你好
        intent: greet
      - action: utter_greet
      - user: 周末上班吗
        intent: ask_hours
      - action: utter_hours

  - story: an untaught question is not
    steps:
      - user: 木星有几颗卫星
        intent: nlu_fallback
      - action: utter_unknown_intent
