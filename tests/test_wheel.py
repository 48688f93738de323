import subprocess
import sys
import zipfile
from pathlib import Path

from training.servers import program

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_of_the_package_and_the_example_bot(tmp_path):
    build = [program("uv"), "build", "-q", "--wheel", "--python", sys.executable, "-o", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info" not in name}
    listing = ["git", "ls-files", "-co", "--exclude-standard", "rasa_mvdb", "bot_example"]
    files = subprocess.check_output(listing, cwd=ROOT, text=True).split()
    assert packed == {f"rasa_mvdb/{name.removeprefix('rasa_mvdb/')}" for name in files}
