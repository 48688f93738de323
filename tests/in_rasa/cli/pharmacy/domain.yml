version: "3.1"
intents: [greet, ask_stock, ask_hours, ask_delivery, order, inform, pharmacist]
entities: [drug]
slots:
  drug:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: drug}
forms:
  order_form:
    required_slots: [drug]
responses:
  utter_greet:
    - text: 您好，我是小药。
  utter_stock:
    - text: "{drug}有货。"
  utter_hours:
    - text: 每天八点到二十二点营业。
  utter_delivery:
    - text: 三公里内免费配送。
  utter_ask_drug:
    - text: 您要哪种药？
  utter_ordered:
    - text: 已为您预留{drug}。
  utter_pharmacist:
    - text: 正在为您呼叫药师。
  # 听不懂时
  utter_sorry:
    - text: 不好意思，小药没听懂，请换个说法。
