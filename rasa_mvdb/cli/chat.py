"""`rasa-mvdb chat`: like `rasa shell`, but it opens no port and reads piped input too."""

import asyncio
import json
import sys
from pathlib import Path

import click

from rasa_mvdb.cli.bot import Bot


def chat_with(model: Path, endpoints: Path | None) -> None:
    bot = Bot(model, endpoints)
    click.echo("The bot is ready. End with /stop or Ctrl-D.", err=True)
    loop = asyncio.new_event_loop()
    while True:
        click.echo("> ", nl=False)
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, errors="replace")
        if not line or not sys.stdin.isatty():
            click.echo(line.strip())
        if not line or line.strip() == "/stop":
            return
        for reply in loop.run_until_complete(bot.reply_to(line.strip())):
            if "text" in reply:
                click.echo(reply["text"])
            if extras := {k: v for k, v in reply.items() if k in ("image", "attachment", "custom")}:
                click.echo(json.dumps(extras, ensure_ascii=False))
            for button in reply.get("buttons", []):
                click.echo(f"  [{button['title']}]")
