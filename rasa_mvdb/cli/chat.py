"""`rasa-mvdb chat`: like `rasa shell`, but it opens no port and reads piped input too."""

import asyncio
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.utils.endpoints import read_endpoint_config

from rasa_mvdb.cli.loading import loading
from rasa_mvdb.cli.local_actions import LocalActions
from rasa_mvdb.cli.output import print_json, print_line


def chat_with(model: Path, endpoints: Path | None, as_json: bool) -> None:
    with redirect_stdout(sys.stderr), loading(model) as archive:
        actions = (
            read_endpoint_config(str(endpoints), "action_endpoint")
            if endpoints
            else LocalActions.of(Path())
        )
        agent = Agent.load(str(archive), action_endpoint=actions)
    click.echo("The bot is ready. End with /stop or Ctrl-D.", err=True)
    loop = asyncio.new_event_loop()
    while True:
        click.echo("> ", nl=False, err=as_json)
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, errors="replace")
        text = line.strip()
        if not as_json and not (line and sys.stdin.isatty()):
            print_line(text)
        if not line or text == "/stop":
            return
        message = UserMessage(text, input_channel="cmdline")
        replies = loop.run_until_complete(agent.handle_message(message)) or []
        if as_json:
            print_json({"text": text, "replies": replies}, indent=None)
        else:
            _show(replies)


def _show(replies: list[dict[str, Any]]) -> None:
    for reply in replies:
        for line in reply.get("text", "").splitlines():
            print_line(line)
        custom = reply.get("custom")  # A bot's own may be any JSON value.
        if isinstance(custom, dict) and (payload := custom.get("mvdb_handoff")):
            print_line(
                f"  (A person is called: {json.loads(payload)['reason'].replace('_', ' ')}.)"
            )
        elif extras := {k: v for k, v in reply.items() if k in ("image", "attachment", "custom")}:
            print_json(extras, indent=None)
        for button in reply.get("buttons", []):
            print_line(f"  [{button['title']}]")
