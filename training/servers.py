"""Programs and servers on loopback, for benchmarks and tests. It runs on both Pythons."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import psutil
from aiohttp.test_utils import unused_port

ROOT = Path(__file__).parents[1]
HOST = "127.0.0.1"
QUIET = {"RASA_TELEMETRY_ENABLED": "false", "TF_CPP_MIN_LOG_LEVEL": "3"}
MEGABYTE = 10**6


def program(name: str, environment: str = ".venv-rasa") -> str:
    """Of one of the environments that `./run setup` makes."""
    return str(ROOT / environment / "bin" / name)


def copy_example_bot(folder: Path) -> Path:
    shutil.copytree(
        ROOT / "bot_example", folder, ignore=shutil.ignore_patterns(".rasa", "models", "*.db")
    )
    return folder


class Service:
    """A program whose last argument is followed by the port to listen on."""

    def __init__(
        self, arguments: Sequence[object], folder: Path, user: str | None = None, **environment: str
    ) -> None:
        self.port = unused_port()
        self.url = f"http://{HOST}:{self.port}"
        self.log = folder / f"{self.port}.log"
        self._arguments = [*map(str, arguments), str(self.port)]
        self._options: dict[str, Any] = {"cwd": folder, "user": user}
        self._options["env"] = os.environ | QUIET | environment

    def start(self) -> "Service":
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._arguments, stdout=log, stderr=log, **self._options
            )
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex((HOST, self.port)) == 0:
                    return self
            time.sleep(0.1)
        raise RuntimeError(f"{self._arguments[0]} stopped while starting:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.process.wait()

    def signal(self, number: int) -> None:
        """To its workers too."""
        own = psutil.Process(self.process.pid)
        for process in (own, *own.children(recursive=True)):
            process.send_signal(number)

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / MEGABYTE

    def __enter__(self) -> "Service":
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()


def rasa_server(model: object, folder: Path, *options: object, **environment: str) -> Service:
    arguments = [program("rasa"), "run", "--model", model, "-i", HOST, *options, "--port"]
    return Service(arguments, folder, None, **environment)


def action_server(folder: Path, webhook: str, secret: str) -> Service:
    return Service(
        [program("python"), "-m", "rasa_sdk", "--actions", "actions", "--port"],
        folder,
        SANIC_HOST=HOST,
        RASA_MVDB_WEBHOOK_URL=webhook,
        RASA_MVDB_WEBHOOK_SECRET=secret,
    )


def detector_in(python: object, job: str, **arguments: object) -> Any:
    """Runs a function of `either_python.py` with that interpreter's own copy of the package."""
    command = [str(python), str(ROOT / "training" / "either_python.py"), job]
    return json.loads(subprocess.check_output(command, input=json.dumps(arguments), text=True))
