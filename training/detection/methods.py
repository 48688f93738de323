"""Every method that the benchmark runs, by the name that its results carry."""

from pathlib import Path
from typing import Protocol

from rasa_mvdb.examples.catalogue import Catalogue, catalogue
from training.detection import baseline_rules as rules
from training.detection.baseline_networks import MarginNetwork, SigmoidNetwork, SoftmaxNetwork
from training.detection.baselines import Baselines
from training.detection.ours import Ours
from training.detection.task import Rows, Scores
from training.detection.through_libraries import Library
from training.detection.through_rasa import Diet, OursThroughRasa

# Besides all clinical kinds, those that come near one of KUAKE-QIC's ten intents.
_KINDS_IN_KUAKE = {
    "feel_unwell",
    "medicine_contraindication",
    "medicine_food_alcohol",
    "medicine_price",
    "medicine_purpose",
    "medicine_side_effects",
    "recommend_provider",
    "service_price",
    "which_medicine",
}


class Method(Protocol):
    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        """The scores of each variant that shares the run. The plain one has no name."""


def _unrelated_catalogue(language: str) -> Catalogue:
    whole = catalogue(language)
    left_out = _KINDS_IN_KUAKE | {k for k, row in whole.kinds.items() if row["group"] == "clinical"}
    return Catalogue(
        [entry for entry in whole.lessons if entry.kind not in left_out],
        [entry for entry in whole.background if entry.kind not in left_out],
        {kind: row for kind, row in whole.kinds.items() if kind not in left_out},
    )


_UNRELATED: dict[str, object] = {
    "rasa_mvdb.fitting.network.catalogue": _unrelated_catalogue,
    "rasa_mvdb.fitting.question_model.catalogue": _unrelated_catalogue,
    "rasa_mvdb.fitting.question_graphs.catalogue": _unrelated_catalogue,
    "rasa_mvdb.fitting.question_model.is_stored": lambda *_: False,  # So that it learns anew.
    "rasa_mvdb.fitting.act_weights.basis": lambda *_: "",
}
VIEWS = {"no graph": Ours(graph=False), "no labels": Ours(labels=False)}
PARTS = {
    "facts injected": Ours({"max_fact_tokens": 12}),
    "no multi-scale attention": Ours({"multi_scale_attention": False}),
    "no background": Ours({"background_questions": False}),
    "no rivals": Ours(patches={"rasa_mvdb.boundary.rivals.Rivals.doubt": lambda *_: 1}),
    "no shortfall": Ours(patches={"rasa_mvdb.boundary.ranking._shortfall": lambda *_: 1}),
    "no floor": Ours(patches={"rasa_mvdb.detector.judge.stretch": lambda _: 1}),
    "spheres": Ours({"boundary": "sphere"}),
}
BASELINES = {
    "softmax": Baselines(
        SoftmaxNetwork,
        {
            "Maximum softmax": rules.maximum_softmax,
            "LOF": rules.local_outlier_factor,
            "ADB": rules.adaptive_boundary,
        },
    ),
    "sigmoid": Baselines(SigmoidNetwork, {"DOC": rules.gaussian_thresholds}),
    "margin": Baselines(MarginNetwork, {"DeepUnk": rules.local_outlier_factor}),
    "multi-view": Baselines(SoftmaxNetwork, {"MVDB": rules.adaptive_boundary}, multi_view=True),
}
PEERS: dict[str, Method] = {
    "DIET": Diet(),
    "SetFit": Library("setfit"),
    "AutoIntent": Library("autointent"),
}
THROUGH_RASA = {
    "DIET, our fallback": OursThroughRasa(behind_diet=True),
    "ours, through Rasa": OursThroughRasa(),
}

METHODS: dict[str, Method] = {
    "ours": Ours(),
    "ours, unrelated catalogue": Ours(patches=_UNRELATED),
    "compact": Ours({"compact": True}),
    **VIEWS,
    **PARTS,
    **BASELINES,
    **PEERS,
    **THROUGH_RASA,
}
