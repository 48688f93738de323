import signal
import subprocess

from training.servers import program


def test_ctrl_c_ends_a_training_with_no_traceback(project):
    project.classifier |= {"trainable_layers": 1, "epochs": 10_000}
    data = project.write_all()
    command = [program("rasa"), "train", "--data", *data]
    with subprocess.Popen(command, cwd=project.folder, stderr=subprocess.PIPE, text=True) as rasa:
        assert any("Network:" in line for line in rasa.stderr)
        rasa.send_signal(signal.SIGINT)
        assert "Traceback" not in rasa.stderr.read()
    assert rasa.returncode == 128 + signal.SIGINT
    assert not list(project.folder.glob("models/*"))
