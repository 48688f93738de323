"""Our components beside Rasa's own."""

import pytest
import spacy
from rasa.shared.exceptions import InvalidConfigException

from tests.support import clinic
from tests.support.project import intent_block
from tests.support.servers import command

DIET = {"name": "DIETClassifier", "epochs": 15, "number_of_transformer_layers": 0}
DIET |= {"learning_rate": 0.02, "random_seed": 1, "entity_recognition": False}
OFF_TOPIC = "明天股市会涨吗"


@pytest.mark.parametrize("featurizer", ["ours", "rasa's"])
def test_the_fallback_works_behind_diet_on_any_dense_features(project, tiny_encoder, featurizer):
    dense = project.labels | {"standalone": True, "model_name": tiny_encoder}
    if featurizer == "rasa's":
        dense = {
            "name": "LanguageModelFeaturizer",
            "model_name": "bert",
            "model_weights": tiny_encoder,
        }
    counts = {"name": "CountVectorsFeaturizer", "analyzer": "char"}
    project.fallback |= {"exact_match": False, "false_rejection_rate": 0.3}
    project.pipeline = [project.tokenizer, counts, DIET, dense, project.fallback]
    bot = project.bot()
    assert bot.say("一共多少钱呢") == ["utter_ask_price"]
    reasons = [
        bot.parse(text)["mvdb"]["reason"] for text in (OFF_TOPIC, "", "😷", "多少钱" + "a" * 4000)
    ]
    assert reasons == ["outside_boundary", "no_words", "no_words", "too_long"]
    if featurizer == "ours":  # Few words, but more tokens than the tiny encoder's window.
        assert bot.parse("一共多少钱" + "a" * 80)["mvdb"]["reason"] == "too_long"


def test_sparse_features_alone_are_refused_with_the_cure(project):
    project.pipeline[1:4] = [{"name": "CountVectorsFeaturizer"}, DIET]
    with pytest.raises(InvalidConfigException, match="Or put a dense featurizer"):
        project.train()


@pytest.mark.parametrize("place", [1, 5])
def test_in_shadow_the_bot_replies_as_it_did(project, place):
    project.fallback["shadow"] = True
    project.pipeline.insert(place, {"name": "KeywordIntentClassifier"})
    project.nlu.append(intent_block("ask_hours", ["涨"]))
    bot = project.bot()
    parse = bot.parse("привет доктор 涨")
    assert parse["intent"]["name"] == "ask_hours"
    assert (parse["mvdb"]["shadow"], parse["mvdb"]["unknown"]) == (True, True)
    assert bot.say(parse["text"]) == ["utter_ask_hours"]


def test_the_stock_two_stage_fallback_can_be_left_in(project):
    project.pipeline.append({"name": "FallbackClassifier", "threshold": 0.1})
    project.policies.remove(project.policy)
    steps = [{"action": "action_two_stage_fallback"}, {"active_loop": "action_two_stage_fallback"}]
    project.rules.append({"rule": "two", "steps": [{"intent": "nlu_fallback"}, *steps]})
    project.fallback["false_rejection_rate"] = 0.5
    bot = project.bot()
    [question] = bot.send(OFF_TOPIC)
    assert question["buttons"][0]["payload"] == f"/{bot.parse(OFF_TOPIC)['mvdb']['nearest_intent']}"


@pytest.mark.parametrize("featurizer", ["graph", "labels"])
def test_each_featurizer_alone_feeds_diet_and_the_selector(project, tiny_encoder, featurizer):
    project.labels |= {"standalone": True, "model_name": tiny_encoder}
    selector = {"name": "ResponseSelector", "epochs": 1}
    project.pipeline = [
        project.tokenizer,
        getattr(project, featurizer),
        DIET | {"epochs": 1},
        selector,
    ]
    project.nlu += [
        intent_block(f"faq/{n}", [f"{n}怎么办", f"{n}是病吗"]) for n in ("感冒", "胃炎")
    ]
    project.domain["intents"].append("faq")
    project.domain["responses"] |= {
        f"utter_faq/{n}": [{"text": f"{n}吃药"}] for n in ("感冒", "胃炎")
    }
    ranking = project.bot().parse("感冒了")["response_selector"]["default"]["ranking"]
    assert {entry["intent_response_key"] for entry in ranking} == {"faq/感冒", "faq/胃炎"}


@pytest.mark.parametrize("tokenizer", ["WhitespaceTokenizer", "SpacyTokenizer"])
def test_english_multi_intents_and_entities_that_fill_slots(project, tokenizer):
    project.language = "en"
    project.tokenizer |= {
        "name": tokenizer,
        "intent_tokenization_flag": True,
        "intent_split_symbol": "+",
    }
    if tokenizer == "SpacyTokenizer":
        nlp = spacy.blank("en")
        nlp.to_disk(project.folder / "spacy")
        project.pipeline.insert(0, {"name": "SpacyNLP", "model": str(project.folder / "spacy")})
    (project.folder / "entities.tsv").write_text(f"{clinic.ENTITIES}Aspirin\tDrug\tASA\n")
    project.graph["extract_entities"] = ["Drug"]
    project.nlu.append(intent_block("greet+price", ["hi, how much is asa?", "hello, price of ct"]))
    project.domain["intents"].append("greet+price")
    steps = [{"intent": "greet+price"}, {"action": "utter_ask_price"}]
    project.rules.append({"rule": "both", "steps": steps})
    project.domain["entities"] = ["Drug"]
    mapping = {"type": "from_entity", "entity": "Drug"}
    project.domain["slots"] = {"drug": {"type": "any", "mappings": [mapping]}}
    bot = project.bot()
    assert bot.say("Hi,  how much is ASA?") == ["utter_ask_price"]
    assert bot.tracker().get_slot("drug") == "Aspirin"
    assert bot.parse("NASA does a CT")["entities"] == []


def test_cross_validation_runs(project):
    project.pipeline.remove(project.graph)
    project.train()
    options = "--nlu", "nlu.yml", "--cross-validation", "--folds", "2", "--no-plot"
    command("rasa", "test", "nlu", *options, folder=project.folder)
    assert "ask_price" in (project.folder / "results" / "intent_report.json").read_text()
