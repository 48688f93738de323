import pytest
import yaml
from rasa.shared.exceptions import InvalidConfigException

from tests.support.project import intent_block


def refusal(project):
    with pytest.raises(InvalidConfigException) as caught:
        project.train()
    return str(caught.value)


@pytest.mark.parametrize(
    ("component", "change", "advice"),
    [
        ("fallback", {"false_rejection_rat": 0.2}, "Did you mean 'false_rejection_rate'?"),
        ("fallback", {"false_rejection_rate": 10}, "'false_rejection_rate' cannot be 10"),
        ("fallback", {"calibration_data": "real.yml"}, "there is no NLU file 'real.yml'"),
        ("graph", {"knowledge_graph": "gone.tsv"}, "cannot read 'gone.tsv'"),
        ("graph", {"entity_file": "gone.tsv"}, "cannot read 'gone.tsv'"),
        ("graph", {"extract_entities": ["drugs"]}, "The types are: check, disease, drug, symptom"),
        ("classifier", {"model_name": "./no/such/folder"}, "Set `model_name` to the folder"),
        ("classifier", {"model_name": "."}, "the folder needs config.json"),
        ("labels", {"standalone": True}, "remove `standalone: true`"),
        ("labels", {"model_name": "bert"}, "move that to MSAKBertClassifier"),
        ("policy", {"service_hours": "9 to 5"}, "write it as mon-fri 08:00-17:30"),
        ("policy", {"service_hours": "09:00-17:00"}, "such as Asia/Shanghai"),
        ("policy", {"restricted_intents": ["ask_dose"]}, "'ask_dose', which is not in the domain"),
        ("policy", {"priority": 1}, "above RulePolicy's"),
    ],
)
def test_a_bad_setting_gets_one_line_of_advice(project, component, change, advice):
    getattr(project, component).update(change)
    message = refusal(project)
    assert advice in message
    assert "\n" not in message


def test_the_standalone_featurizer_refuses_a_script_that_it_cannot_read(project, tiny_encoder):
    project.labels |= {"standalone": True, "model_name": tiny_encoder}
    project.pipeline = [project.tokenizer, project.labels, {"name": "DIETClassifier"}]
    project.nlu = [intent_block("ask_hours", ["привет", "пока", "好", "😷"])]
    assert "cannot read 2 of the 3 examples. Set `language`" in refusal(project)


def test_the_graph_is_required(project):
    del project.graph["knowledge_graph"]
    assert "add the setting 'knowledge_graph'" in refusal(project)


@pytest.mark.parametrize(
    ("order", "advice"),
    [
        ("tokenizer classifier graph fallback", "move KGEntityFeaturizer above MSAKBertClassifier"),
        ("tokenizer fallback classifier", "put rasa_mvdb.MSAKBertClassifier above"),
        ("tokenizer graph fallback", "put rasa_mvdb.MSAKBertClassifier above"),
        ("graph tokenizer classifier", "put a tokenizer"),
        ("tokenizer labels diet", "`standalone: true`"),
        ("tokenizer graph classifier fallback diet", "`intent_classification: false`"),
        ("tokenizer graph graph classifier", "is listed 2 times"),
    ],
)
def test_a_wrong_order_gets_one_line_of_advice(project, order, advice):
    project.diet = {"name": "DIETClassifier"}
    project.pipeline = [dict(getattr(project, name)) for name in order.split()]
    message = refusal(project)
    assert advice in message
    assert "\n" not in message


def test_missing_responses_come_as_yaml_that_mends_the_domain(project):
    project.policy |= {"handoff_route": "webhook", "handoff_channels": ["desk"]}
    responses = project.domain["responses"]
    project.domain["responses"] = {k: v for k, v in responses.items() if k.startswith("utter_ask")}
    paste = yaml.safe_load(refusal(project).partition("\n")[2])
    assert "120" in paste["responses"]["utter_urgent"][0]["text"]

    project.domain["responses"] |= paste["responses"]
    project.domain["actions"] = paste["actions"]
    assert project.bot().say("我不想活了", channel="desk")[0] == "utter_urgent_self_harm"
