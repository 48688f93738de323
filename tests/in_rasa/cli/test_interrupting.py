import signal
import subprocess
from functools import partial

from training.servers import program


def test_ctrl_c_ends_a_training_with_no_traceback(project):
    project.classifier |= {"trainable_layers": 1, "epochs": 1000}
    data = project.write_all()
    command = [program("rasa"), "train", "--data", *data]
    # A shell's background job ignores the signal, and its children would too.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=project.folder, stderr=subprocess.PIPE, text=True, preexec_fn=heeding
    ) as rasa:
        assert any("Network:" in line for line in rasa.stderr)
        rasa.send_signal(signal.SIGINT)
        assert "Traceback" not in rasa.stderr.read()
    assert rasa.returncode == 128 + signal.SIGINT
    assert not list(project.folder.glob("models/*"))
