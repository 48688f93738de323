"""The milliseconds that `parse_message` takes for each message."""

import asyncio
import json
import sys
import time

from rasa.core.agent import Agent
from rasa.utils.log_utils import configure_structlog


async def _milliseconds(agent: Agent, texts: list[str]) -> list[float]:
    times = []
    for text in texts:
        start = time.perf_counter()
        await agent.parse_message(text)
        times.append(1000 * (time.perf_counter() - start))
    return times


if __name__ == "__main__":
    configure_structlog()  # As Rasa's commands do; otherwise every parse is printed.
    print(json.dumps(asyncio.run(_milliseconds(Agent.load(sys.argv[1]), json.load(sys.stdin)))))
