"""`rasa-mvdb chat`: like `rasa shell`, but it opens no port and reads piped input too."""

import asyncio
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from rasa_mvdb.cli.bot import Bot
from rasa_mvdb.cli.output import print_json, print_line


def chat_with(model: Path, endpoints: Path | None, as_json: bool) -> None:
    with redirect_stdout(sys.stderr):
        bot = Bot(model, endpoints)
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
        replies = loop.run_until_complete(bot.reply_to(text))
        if as_json:
            print_json({"text": text, "replies": replies}, indent=None)
        else:
            _show(replies)


def _show(replies: list[dict[str, Any]]) -> None:
    for reply in replies:
        for line in reply.get("text", "").splitlines():
            print_line(line)
        if extras := {k: v for k, v in reply.items() if k in ("image", "attachment", "custom")}:
            print_json(extras, indent=None)
        for button in reply.get("buttons", []):
            print_line(f"  [{button['title']}]")
