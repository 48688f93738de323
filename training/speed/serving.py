"""Each pipeline in its own process, through `parse_message`, the REST webhook and the shell."""

import asyncio
import time
from pathlib import Path

import aiohttp
import numpy as np

from rasa_mvdb.dialogue.responses import missing_from_domain
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.intents import FALLBACK_INTENT
from training.commands import Figures, in_rasa, run, train
from training.data import Row, read_rows
from training.pipelines import Pipeline, diet_pipeline, our_pipeline
from training.servers import MEGABYTE, rasa_server

_WARM_UP, _SHORT, _LONG = 10, 200, 20
_MESSAGES_IN_A_LONG_ONE = 10
_CLIENTS = 20


def measure(data: Path, out: Path) -> Figures:
    rows = read_rows(data / "kuake_qic" / "train.tsv")
    # How long DIET trains changes nothing here, and nor does the data behind a dense encoder.
    bots = {
        "ours": (our_pipeline(data), rows[::40]),
        "compact": (our_pipeline(data, compact=True), rows[::40]),
        "DIET": (diet_pipeline(language_model=False, epochs=1), rows),
        "LM + DIET": (diet_pipeline(language_model=True, epochs=1), rows[::40]),
        "empty Rasa": ([{"name": "KeywordIntentClassifier"}], rows[::1000]),
    }
    archives = {name: whole_bot(out, *bot) for name, bot in bots.items()}
    texts = [text for text, _ in read_rows(data / "kuake_qic" / "test.tsv")]
    texts = np.random.default_rng(0).permutation(texts).tolist()
    return {
        name: _parsing(archive, texts, name == "ours")
        | _over_rest(archive, texts)
        | _in_the_shell(archive, texts[:_LONG])
        | {"Archive, MB": archive.stat().st_size / MEGABYTE}
        for name, archive in archives.items()
    }


def whole_bot(out: Path, pipeline: Pipeline, rows: list[Row]) -> Path:
    """With a rule and a response for each intent, and the policy that goes with the pipeline."""
    intents = sorted({label for _, label in rows})
    responses = missing_from_domain(DialogueSettings.read({}), [], "zh")["responses"]
    policies, answered = [{"name": "RulePolicy"}], [*intents, FALLBACK_INTENT]
    if pipeline[-1]["name"].startswith("rasa_mvdb"):
        policies, answered = [*policies, {"name": "rasa_mvdb.UnknownIntentPolicy"}], intents
    responses |= {f"utter_{name}": [{"text": name}] for name in answered}
    rules = [{"rule": n, "steps": [{"intent": n}, {"action": f"utter_{n}"}]} for n in answered]
    dialogue = {"policies": policies, "intents": intents, "responses": responses, "rules": rules}
    return train(out, pipeline, rows, dialogue)


def _parsing(archive: Path, texts: list[str], huge_too: bool) -> dict[str, float]:
    long = ["，".join(texts[n::_LONG][:_MESSAGES_IN_A_LONG_ONE]) for n in range(_LONG)]
    megabyte = ("，".join(texts) * 100).encode()[:MEGABYTE].decode(errors="ignore")
    messages = [*texts[: _WARM_UP + _SHORT], *long, *[megabyte] * huge_too]
    times = in_rasa("latency", archive, messages)[_WARM_UP:]
    return {
        "parse_message, median ms": float(np.median(times[:_SHORT])),
        "parse_message, 95th percentile ms": float(np.percentile(times[:_SHORT], 95)),
        "Ten messages in one, median ms": float(np.median(times[_SHORT:][:_LONG])),
    } | ({"A megabyte, ms": times[-1]} if huge_too else {})


def _over_rest(archive: Path, texts: list[str]) -> dict[str, float]:
    start = time.perf_counter()
    with rasa_server(archive, archive.parent) as server:
        asyncio.run(_send(server.url, texts[:1], clients=1))
        first_reply = time.perf_counter() - start
        alone = asyncio.run(_send(server.url, texts[1 : _WARM_UP + 2 * _LONG], clients=1))
        start = time.perf_counter()
        asyncio.run(_send(server.url, texts[-_SHORT:], _CLIENTS))
        return {
            "REST, median ms": 1000 * float(np.median(alone[_WARM_UP:])),
            f"Replies a second, {_CLIENTS} clients": _SHORT / (time.perf_counter() - start),
            "Start to first reply, s": first_reply,
            "Memory, MB": server.megabytes,
        }


async def _send(url: str, texts: list[str], clients: int) -> list[float]:
    """Each message starts a conversation."""
    seats = asyncio.Semaphore(clients)
    async with aiohttp.ClientSession(raise_for_status=True) as session:

        async def seconds(text: str) -> float:
            async with seats:
                start, body = time.perf_counter(), {"sender": text, "message": text}
                async with session.post(f"{url}/webhooks/rest/webhook", json=body) as response:
                    await response.json()
                return time.perf_counter() - start

        return await asyncio.gather(*map(seconds, texts))


def _in_the_shell(archive: Path, texts: list[str]) -> dict[str, float]:
    start = time.perf_counter()
    run("rasa", "shell", "nlu", "--model", archive, folder=archive.parent, stdin="\n".join(texts))
    return {f"rasa shell nlu, start and {len(texts)} messages, s": time.perf_counter() - start}
