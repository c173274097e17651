import socket
import tomllib

import pytest

from corefcore.cli import main
from corefcore.support.locations import APP_ROOT
from corefcore.ui.runtime import services


@pytest.fixture(autouse=True)
def keep_launch_options():
    before = services.launch()
    yield
    services.configure(before)


def test_the_server_is_private_however_it_is_started():
    config = tomllib.loads((APP_ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert set(config["server"]["allowedHosts"]) == {"localhost", "127.0.0.1"}
    assert config["browser"]["gatherUsageStats"] is False


def test_a_port_in_use_is_refused_in_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["app", "--port", str(port)]) == 1
    message = f"corefcore: port {port} is in use; choose another with --port\n"
    assert capsys.readouterr().err == message


@pytest.mark.parametrize("flag", [["--model"], ["--sieves"], ["--syntax"], []])
def test_a_missing_file_is_refused_before_serving(flag, tmp_path, capsys):
    workspace = ["--workspace", str(tmp_path / "workspace.sqlite")]
    assert main(["app", *workspace, *flag, str(tmp_path / "nowhere")]) == 1
    assert "nowhere" in capsys.readouterr().err
