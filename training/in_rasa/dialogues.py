"""The responses that each turn of some dialogues gets, and what was booked or filed in the end."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage

from rasa_mvdb.cli.local_actions import LocalActions

_DONE = ("utter_booking_noted", "utter_incident_opened")


async def play(agent: Agent, sender: str, texts: list[str]) -> dict[str, Any]:
    for text in texts:
        await agent.handle_message(UserMessage(text, sender_id=sender))
    replies: list[list[str]] = []
    slots, done = {}, None
    for event in (await agent.tracker_store.retrieve_full_tracker(sender)).events:
        if event.type_name == "user":
            replies.append([])
        elif event.type_name == "slot":
            slots[event.key] = event.value
        elif event.type_name == "bot":
            replies[-1].append(event.metadata.get("utter_action", ""))
            done = dict(slots) if replies[-1][-1] in _DONE else done
    return {"replies": replies, "done": done}


if __name__ == "__main__":
    archive = Path(sys.argv[1])
    agent = Agent.load(str(archive), action_endpoint=LocalActions(archive.parents[1]))
    dialogues = enumerate(json.load(sys.stdin))
    print(json.dumps([asyncio.run(play(agent, str(n), texts)) for n, texts in dialogues]))
