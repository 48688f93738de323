import pytest

from rasa_mvdb import Detector
from tests.support import clinic
from tests.support.project import intent_block

OFF_TOPIC = ["股市会涨吗", "明天股市"]
TEXTS = ["做胃镜一共要多少钱", "你们几点关门", "肺炎挂什么科", "明天股市会涨吗", "好不好"]


@pytest.mark.parametrize(
    "settings", [{"background_questions": True}, {"trainable_layers": 1}, {"compact": True}]
)
def test_rasa_and_the_python_api_give_the_same_verdicts(project, settings):
    project.classifier |= settings
    project.nlu.append(intent_block("out_of_scope", OFF_TOPIC))
    project.domain["intents"].append("out_of_scope")
    bot = project.bot()
    chosen = project.graph | project.classifier | {"knowledge_graph": str(project.graph_file)}
    del chosen["name"]
    detector = Detector.fit(clinic.EXAMPLES | {"out_of_scope": OFF_TOPIC}, "zh", **chosen)
    for text in TEXTS:
        parsed, predicted = bot.parse(text)["mvdb"], vars(detector.predict(text))
        for key in ("unknown", "reason", "nearest_intent", "distance", "radius"):
            assert parsed[key] == predicted[key]
