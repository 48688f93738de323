import errno
from pathlib import Path

import pytest

from rasa_mvdb.cli.output import write_files
from rasa_mvdb.errors import MvdbError


def test_on_a_full_disk_no_file_changes(tmp_path, monkeypatch):
    files = [tmp_path / name for name in ("config.yml", "domain.yml")]
    for file in files:
        file.write_text("before")

    def write_bytes(path, content):
        if path.name == "domain.yml":
            raise OSError(errno.ENOSPC, "No space left on device")
        path.write_text(content.decode())

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    with pytest.raises(MvdbError, match=r"domain\.yml' \(No space"):
        write_files(dict.fromkeys(files, b"after"))
    assert [file.read_text() for file in sorted(tmp_path.iterdir())] == ["before", "before"]
