"""Every method that the benchmark runs, by the name that its results carry."""

from pathlib import Path
from typing import Protocol

from rasa_mvdb.detector.background import background_questions
from training.detection import baseline_rules as rules
from training.detection.baseline_networks import MarginNetwork, SigmoidNetwork, SoftmaxNetwork
from training.detection.baselines import Baselines
from training.detection.in_float import InFloat
from training.detection.ours import Ours
from training.detection.task import Rows, Scores
from training.detection.through_rasa import Diet, OursThroughRasa

# The kinds of background question that come near one of KUAKE-QIC's ten intents.
_KINDS_IN_KUAKE = """
    care cause contagion curable definition department diagnosis diet drug_suitability effect
    exercise harm heredity lab_value need_a_visit prevention price recovery_time side_effect
    symptoms test_preparation treatment which_doctor which_drug which_hospital which_test
""".split()  # noqa: SIM905


class Method(Protocol):
    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        """The scores of each variant that shares the run. The plain one has no name."""


def _unrelated_questions(language: str) -> dict[str, list[str]]:
    return {k: v for k, v in background_questions(language).items() if k not in _KINDS_IN_KUAKE}


def _k_bert(attention: bool, graph: bool = True, kernels: tuple[int, ...] = ()) -> Ours:
    """MSA K-BERT has no label view, and no made examples."""
    settings = {"multi_scale_attention": attention, "made_examples": False}
    name = "rasa_mvdb.model.attention.MultiScaleAttention.KERNELS"
    return Ours(settings, graph, labels=False, patches={name: kernels} if kernels else {})


VIEWS = {
    "user view": Ours(graph=False, labels=False),
    "+ labels": Ours(graph=False),
    "+ graph": Ours(labels=False),
}
PARTS = {
    "no made examples": Ours({"made_examples": False}),
    "no background": Ours({"background_questions": False}),
    "unrelated background": Ours(
        patches={"rasa_mvdb.detector.fitting.background_questions": _unrelated_questions}
    ),
}
OUTLIERS = {f"drop {share:.0%}": Ours({"outlier_share": share}) for share in (0.02, 0.05, 0.1)}
K_BERT = {
    "BERT": _k_bert(attention=False, graph=False),
    "K-BERT": _k_bert(attention=False),
    "+ attention": _k_bert(attention=True, kernels=(1,)),
    "+ multi-scale": _k_bert(attention=True),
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
PRECISIONS: dict[str, Method] = {
    "compact": Ours({"compact": True}),
    "float": InFloat(),
    "trained in float32": Ours(
        patches={"rasa_mvdb.model.training.multiplies_in_bfloat16": lambda: False}
    ),
}
PEERS = {"DIET": Diet(language_model=False), "LM + DIET": Diet(language_model=True)}

METHODS: dict[str, Method] = {
    "ours": Ours(),
    **PRECISIONS,
    "DIET, our fallback": OursThroughRasa(behind_diet=True),
    "ours, through Rasa": OursThroughRasa(),
    "ours, bert-base-uncased": Ours({"model_name": "google-bert/bert-base-uncased"}),
    "ours, all layers": Ours({"trainable_layers": "all", "learning_rate": 3e-5, "epochs": 1}),
    **OUTLIERS,
    **VIEWS,
    **PARTS,
    **K_BERT,
    **BASELINES,
    **PEERS,
}
