# A stock Rasa bot, for `init` to adopt. Model-written and model-labelled.
recipe: default.v1
assistant_id: pharmacy
language: zh

pipeline:
  - name: JiebaTokenizer
    dictionary_path: dictionaries  # 药名词典
  - name: RegexFeaturizer
    use_word_boundaries: false
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    max_ngram: 2
  - name: DIETClassifier
    epochs: 100
    random_seed: 1
  - name: RegexEntityExtractor
    use_word_boundaries: false
  - name: EntitySynonymMapper
  # 兜底
  - name: FallbackClassifier
    threshold: 0.6

policies:
  - name: RulePolicy
