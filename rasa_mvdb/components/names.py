"""The components' class names, for code that reads a config and need not import them."""

GRAPH = "KGEntityFeaturizer"
LABELS = "IntentLabelAttentionFeaturizer"
CLASSIFIER = "MSAKBertClassifier"
FALLBACK = "AdaptiveBoundaryFallback"
POLICY = "UnknownIntentPolicy"
