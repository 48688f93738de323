"""The wheel, and what a plain install of it can do: no Rasa, no torch, the latest tokenizers."""

import json
import subprocess
import sys
import zipfile

import pytest

from training.servers import ROOT, detector_in


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = ["uv", "build", "-q", "--wheel", "--python", sys.executable, "-o", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def plain(wheel):
    folder = wheel.with_name("plain")
    subprocess.run(["uv", "venv", "-q", "--python", sys.executable, folder], check=True)
    lock = ROOT / "locks" / "serving.txt"
    subprocess.run(["uv", "pip", "install", "-q", "-p", folder, "-c", lock, wheel], check=True)
    return folder / "bin"


def test_the_wheel_holds_every_file_of_the_package_and_the_example_bot(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info" not in name}
    listing = ["git", "ls-files", "-co", "--exclude-standard", "rasa_mvdb", "bot_example"]
    files = subprocess.check_output(listing, cwd=ROOT, text=True).split()
    assert packed == {f"rasa_mvdb/{name.removeprefix('rasa_mvdb/')}" for name in files}


@pytest.mark.parametrize("version", ["3", "3-compact"])
def test_a_released_archive_gives_its_verdicts(plain, version):
    folder = ROOT / "tests" / "formats" / version
    released = json.loads((folder / "verdicts.json").read_text())
    served = detector_in(plain / "python", "predict", model=str(folder), texts=list(released))
    for prediction, expected in zip(served["predictions"], released.values(), strict=True):
        distance = expected["distance"]
        close = expected | {"distance": distance and pytest.approx(distance, rel=0.05)}
        assert {key: prediction[key] for key in expected} == close


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("from rasa_mvdb import UnknownIntentPolicy", "UnknownIntentPolicy needs Rasa 3.6"),
        ("import rasa_mvdb.actions", "ActionHandoff needs rasa-sdk"),
        ("import rasa_mvdb; rasa_mvdb.Detector.fit({}, 'zh')", "needs the extra `train`"),
    ],
)
def test_what_is_left_out_says_what_to_install(plain, code, advice):
    done = subprocess.run([plain / "python", "-I", "-c", code], capture_output=True, text=True)
    assert advice in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("command", ["init", "evaluate", "audit", "discover", "stats", "chat"])
def test_a_command_that_needs_rasa_says_so_in_one_line(plain, command, tmp_path):
    done = subprocess.run([plain / "rasa-mvdb", command], cwd=tmp_path, capture_output=True)
    [line] = done.stderr.decode().splitlines()
    assert done.returncode == 1
    assert "needs Rasa 3.6, which runs only on Python 3.10" in line
