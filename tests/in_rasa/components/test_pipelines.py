import numpy as np
import pytest

from tests.support import clinic
from tests.support.project import intent_block

NEW_QUESTION = "看胃炎要多少钱"


def test_leaving_a_featurizer_out_switches_its_view_off(project):
    whole = list(project.pipeline)
    verdicts = []
    for left_out in (None, project.graph, project.labels):
        project.pipeline = [component for component in whole if component is not left_out]
        verdicts.append(project.bot().parse(NEW_QUESTION))
    assert (
        len({(v["mvdb"]["distance"], v["intent_ranking"][-1]["confidence"]) for v in verdicts}) == 3
    )
    assert [len(verdict["mvdb"]["entities"]) for verdict in verdicts] == [1, 0, 1]


def test_a_description_replaces_the_label_and_a_synonym_is_an_alias(project):
    project.nlu.append({"synonym": "感冒", "examples": "- 伤风\n"})
    before = project.bot().parse("伤风看病多少钱")["mvdb"]
    assert before["entities"] == [{"text": "伤风", "type": "disease", "start": 0, "end": 2}]
    project.nlu[0]["metadata"] = {"description": "检查花多少钱"}
    assert project.bot().parse("伤风看病多少钱")["mvdb"]["distance"] != before["distance"]


def test_both_featurizers_feed_diet_one_row_a_token(project, tiny_encoder):
    project.labels |= {"standalone": True, "model_name": tiny_encoder}
    project.pipeline[3:] = [
        {"name": "DIETClassifier", "epochs": 1, "number_of_transformer_layers": 0}
    ]
    bot = project.bot()
    message = bot.featurized("头疼  做 CT")
    tokens = [token.text for token in message.get("text_tokens")]
    sequence, sentence = (features.features for features in message.get_dense_features("text"))
    assert (sequence.shape, sentence.shape) == ((len(tokens), 8 + 32), (1, 8 + 32))
    assert np.array(tokens)[sequence[:, :8].any(axis=1)].tolist() == ["头疼", "CT"]
    assert np.array(tokens)[sequence[:, 8:].any(axis=1)].tolist() == ["头疼", "做", "CT"]
    assert bot.parse("😷")["intent"]["name"] in project.domain["intents"]


def test_the_classifier_gives_later_components_no_features(project):
    assert [f.features.shape[1] for f in project.bot().featurized(NEW_QUESTION).features] == [8, 8]


def test_calibration_data_sets_the_radii(project):
    texts = [
        f"{start}{end}"
        for start in "你我这做看"
        for end in ("几钱", "花费", "是多少", "费用", "要钱吗")
    ]
    project.fallback["calibration_data"] = project.write(
        "real.yml", nlu=[intent_block("ask_price", texts)]
    )
    project.fallback |= {"false_rejection_rate": 0.4, "tie_margin": 0}
    bot = project.bot()
    assert sum(bot.parse(text)["mvdb"]["unknown"] for text in texts) in (9, 10)


def test_a_retrieval_intent_has_a_boundary_for_each_topic(project):
    topics = {"faq/price": "ask_price", "faq/hours": "ask_hours"}
    project.nlu[:2] = [intent_block(name, clinic.EXAMPLES[old]) for name, old in topics.items()]
    project.domain["intents"].append("faq")
    project.domain["responses"] |= {f"utter_{name}": [{"text": name}] for name in topics}
    project.fallback["exact_match"] = False
    bot = project.bot()
    price, hours = bot.parse("一共多少钱"), bot.parse("几点下班")
    assert price["intent"]["name"] == hours["intent"]["name"] == "faq"
    assert price["mvdb"]["radius"] != hours["mvdb"]["radius"]
    ranking = {entry["name"]: entry["confidence"] for entry in price["intent_ranking"]}
    assert ranking.keys() == {"faq", "ask_department", "ask_dosage"}
    assert sum(ranking.values()) == pytest.approx(1)


def test_outliers_are_dropped_but_not_from_a_restricted_intent(project, caplog):
    for block, end in ((project.nlu[0], "多少钱"), (project.nlu[3], "吃几片")):
        texts = [f"{a}{b}{end}" for a in "你我这做看" for b in "天次个药每"]
        block |= intent_block(block["intent"], texts)
    project.classifier["outlier_share"] = 0.1
    project.policy["restricted_intents"] = ["ask_dosage"]
    with caplog.at_level("INFO", "rasa_mvdb"):
        project.train()
    assert "Outliers left out of training: 2 of ask_price. " in caplog.text
    assert "多少钱" not in caplog.text


def test_rasa_test_can_count_an_out_of_scope_message_as_right(project):
    project.nlu.append(
        intent_block("out_of_scope", ["股市会涨吗", "明天股市", "股市涨不涨", "会涨"])
    )
    project.classifier |= {"trainable_layers": 1, "epochs": 12, "learning_rate": 0.003}
    project.fallback["false_rejection_rate"] = 0.4
    bot = project.bot()
    for text in ("股市会涨吗", "明天股市会涨"):
        ranking = [entry["name"] for entry in bot.parse(text)["intent_ranking"]]
        assert ranking[:2] == ["nlu_fallback", "out_of_scope"]
