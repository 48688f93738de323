# Model-written and not clinically reviewed. The clinic, its hours and its fees are made up.
version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - affirm
  - deny
  - ask_hours
  - ask_location
  - ask_price
  - ask_insurance
  - ask_department
  - book_appointment
  - cancel_appointment
  - ask_check_preparation
  - ask_report
  - ask_diet
  - ask_dosage
  - request_prescription

slots:
  department:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions: [{active_loop: booking_form, requested_slot: department}]
  visit_time:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions: [{active_loop: booking_form, requested_slot: visit_time}]
  patient_name:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions: [{active_loop: booking_form, requested_slot: patient_name}]
  confirmed:
    type: bool
    influence_conversation: false
    mappings:
      - type: from_intent
        intent: affirm
        value: true
        conditions: [{active_loop: booking_form, requested_slot: confirmed}]
      - type: from_intent
        intent: deny
        value: false
        conditions: [{active_loop: booking_form, requested_slot: confirmed}]

forms:
  booking_form:
    required_slots: [department, visit_time, patient_name, confirmed]

actions:
  - action_mvdb_handoff
  - action_finish_booking
  - validate_booking_form

responses:
  utter_greet:
    - text: 您好！我可以介绍门诊时间、地址、费用、医保、科室和检查须知，也可以登记预约。
  utter_goodbye:
    - text: 再见，祝您健康！
  utter_thank:
    - text: 不客气。
  utter_hours:
    - text: 门诊周一至周六 8:00–17:30 开放，周日和法定节假日休息。本院没有急诊。
  utter_location:
    - text: 我们在示例市健康路 1 号，地铁健康路站 A 口步行 5 分钟，院内可以停车。
  utter_price:
    - text: 普通门诊挂号 20 元，专家门诊 60 元。检查和治疗按项目收费，缴费前会给您费用清单。
  utter_insurance:
    - text: 本院是医保定点机构，请带医保卡或出示医保码。报销比例以参保地的政策为准。
  utter_department:
    - text: 该看哪个科要由医护人员判断。拿不准时可以先挂全科，或到一楼导诊台询问。
  utter_check_preparation:
    - text: 各项检查的准备不同，抽血、腹部 B 超和胃肠镜常要求空腹。请以检查单上的说明为准，不要自行停药。
  utter_report:
    - text: 常规化验当天出报告，影像检查一般要 1 至 2 个工作日。凭就诊卡在一楼自助机领取，结果请交给医生解读。
  utter_diet:
    - text: 饮食宜忌因病情和用药而异，请以医生的嘱咐为准。需要具体的方案，可以预约营养门诊。
  utter_cancel_appointment:
    - text: 取消或改期请在就诊前致电挂号处，或到挂号窗口办理。

  utter_ask_department:
    - text: 您想挂哪个科室？
  utter_ask_visit_time:
    - text: 您想什么时候来？
  utter_ask_patient_name:
    - text: 请问就诊人的姓名？
  utter_ask_confirmed:
    - text: 请确认：{patient_name}，{department}，{visit_time}。对吗？
      buttons:
        - {title: 确认预约, payload: /affirm}
        - {title: 不预约了, payload: /deny}
  utter_no_such_department:
    - text: 本院没有这个科室。可以挂：{departments}。
  utter_no_such_time:
    - text: 这个时间约不了。可以约两周以内的周一至周六 8:00–17:30，比如“周五上午”。
  utter_booking_noted:
    - text: 已记下：{patient_name}，{department}，{visit_time}。这是示例，不会真的挂号。
  utter_booking_stopped:
    - text: 好的，这次不预约了。

  utter_unknown_intent:
    - text: 抱歉，这个问题我还回答不了。您可以换个说法，或者输入“转人工”。如有紧急情况，请拨打 120。
  utter_unknown_intent_drug:
    - text: 这个用药问题我回答不了，请咨询医生或药师，不要自行调整用药；情况紧急请拨打 120。也可以输入“转人工”。
  utter_unknown_intent_disease:
    - text: 这个疾病问题我回答不了，需要请医生判断；情况紧急请拨打 120。我可以帮您预约，也可以输入“转人工”。
  utter_unknown_intent_symptom:
    - text: 我不能判断症状的原因。如果症状持续或加重，请及时就医；情况紧急请拨打 120。我可以帮您预约，也可以输入“转人工”。
  utter_how_can_i_help:
    - text: 好的。请问需要我帮您做什么？
  utter_form_stopped:
    - text: 好的，这次先不办了。
  utter_what_to_change:
    - text: 您想改哪一项？请直接告诉我正确的内容。
  utter_did_you_mean:
    - text: 您是想“{mvdb_guess_1}”吗？请回复“是”或“不是”。
      buttons:
        - {title: "{mvdb_guess_1}", payload: "{mvdb_guess_1}"}
        - {title: 不是, payload: /out_of_scope}
  utter_did_you_mean_either:
    - text: 您是想（1）{mvdb_guess_1}，还是（2）{mvdb_guess_2}？请回复数字或“都不是”。
      buttons:
        - {title: "{mvdb_guess_1}", payload: "{mvdb_guess_1}"}
        - {title: "{mvdb_guess_2}", payload: "{mvdb_guess_2}"}
        - {title: 都不是, payload: /out_of_scope}
  utter_urgent:
    - text: 您描述的情况可能很紧急。请立即拨打 120 或前往最近的急诊，不要等待在线回复。如果是我理解错了，请告诉我“弄错了，没有急事”。
  utter_urgent_self_harm:
    - text: 听到您这么难受，我很担心您。请现在拨打心理援助热线 12356，或请身边的人陪着您。如果已经受伤、服药或有危险，请立即拨打 120 或 110。
  utter_urgent_followup:
    - text: 刚才的情况请不要耽误：立即拨打 120，打不通就再打、改打 110，或请身边的人送往最近的急诊。如果是误会，请告诉我“弄错了，没有急事”。
  utter_urgent_followup_self_harm:
    - text: 我还是很担心您，请不要一个人扛着。现在就拨打 12356，或联系一位您信任的人；有危险请拨打 120 或 110。
  utter_false_alarm:
    - text: 好的，没事就好，我们继续。如果情况有变，请随时拨打 120。
  utter_handoff:
    - text: 我已请工作人员来帮您。等待期间，您可以继续问我别的问题。
  utter_handoff_unavailable:
    - text: 这需要工作人员处理，但现在没有人能在线接手。请致电或到院咨询；如有紧急情况，请拨打 120。
  utter_handoff_timeout:
    - text: 抱歉，工作人员暂时没有回复，现在由我继续为您服务。请再说一次您的问题，或直接致电我们。
  utter_with_person:
    - text: 您的消息已转给工作人员。请稍后再发一条消息，查看他们的回复。
  utter_handoff_payload:
    - custom: {mvdb_handoff: "{mvdb_handoff}"}

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
