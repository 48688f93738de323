recipe: default.v1
assistant_id: clinic_example
language: zh

pipeline:
  - name: JiebaTokenizer
  - name: rasa_mvdb.KGEntityFeaturizer
    knowledge_graph: knowledge/triples.tsv
  - name: rasa_mvdb.IntentLabelAttentionFeaturizer
  - name: rasa_mvdb.MSAKBertClassifier
  - name: rasa_mvdb.AdaptiveBoundaryFallback

policies:
  - name: RulePolicy
  - name: rasa_mvdb.UnknownIntentPolicy
    restricted_intents: [ask_dosage, request_prescription]
    # Training lists the examples that the safety net mistakes for emergencies.
    urgent_exceptions: [找不到大门]
    handoff_route: webhook
    # In a terminal you stand in for the desk, and are shown each handoff's payload.
    handoff_channels: [cmdline]
