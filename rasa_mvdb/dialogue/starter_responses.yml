# Model-written and not clinically reviewed. Printed for a bot whose domain lacks a response.
zh:
  utter_unknown_intent:
    - text: 抱歉，这个问题我还回答不了。您可以换个说法，或者输入“转人工”。如有紧急情况，请拨打 120。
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
  utter_handoff:
    - text: 我已请工作人员来帮您。等待期间，您可以继续问我别的问题。
  utter_handoff_unavailable:
    - text: 这需要工作人员处理，但现在没有人能在线接手。请致电或到院咨询；如有紧急情况，请拨打 120。
  utter_handoff_timeout:
    - text: 抱歉，工作人员暂时没有回复，现在由我继续为您服务。请再说一次您的问题，或直接致电我们。
  utter_with_person:
    - text: 您的消息已转给工作人员。请稍后再发一条消息，查看他们的回复。
  utter_handoff_payload: &payload
    - custom: {mvdb_handoff: "{mvdb_handoff}"}
en:
  utter_unknown_intent:
    - text: Sorry, I can't answer that. You can put it another way, or ask to talk to a person. In an emergency, call your local emergency number.
  utter_urgent:
    - text: This may be an emergency. Call your local emergency number or go to the nearest emergency department now. Do not wait for a reply here. If I have misunderstood, tell me that it is not an emergency.
  utter_urgent_self_harm:
    - text: I'm sorry that things are this hard, and I'm worried about you. Please call a crisis line now (988 in the US) or ask someone to stay with you. If you are hurt or in danger, call your local emergency number.
  utter_urgent_followup:
    - text: Please do not wait. Keep calling your local emergency number, or have someone take you to the nearest emergency department. If this was a mistake, tell me that it is not an emergency.
  utter_urgent_followup_self_harm:
    - text: I'm still worried about you, and you don't have to face this alone. Please call a crisis line now (988 in the US) or reach someone you trust.
  utter_false_alarm:
    - text: I'm glad to hear that, so let's go on. If anything changes, call your local emergency number.
  utter_how_can_i_help:
    - text: All right. What can I do for you?
  utter_form_stopped:
    - text: All right, I have stopped that.
  utter_what_to_change:
    - text: What would you like to change? Please tell me the right answer.
  utter_did_you_mean:
    - text: 'Did you mean "{mvdb_guess_1}"? Please answer yes or no.'
      buttons:
        - {title: "{mvdb_guess_1}", payload: "{mvdb_guess_1}"}
        - {title: "No", payload: /out_of_scope}
  utter_did_you_mean_either:
    - text: Did you mean (1) {mvdb_guess_1} or (2) {mvdb_guess_2}? Please answer with a number, or neither.
      buttons:
        - {title: "{mvdb_guess_1}", payload: "{mvdb_guess_1}"}
        - {title: "{mvdb_guess_2}", payload: "{mvdb_guess_2}"}
        - {title: Neither, payload: /out_of_scope}
  utter_handoff:
    - text: I have asked a member of staff to help you. You can ask me other things while you wait.
  utter_handoff_unavailable:
    - text: This needs a member of staff, and nobody can join this chat right now. Please phone or visit us. In an emergency, call your local emergency number.
  utter_handoff_timeout:
    - text: Sorry, our staff have not replied, so you are talking to the bot again. Please repeat your question, or phone us.
  utter_with_person:
    - text: Our staff have your message. Please write again in a moment to see their reply.
  utter_handoff_payload: *payload
