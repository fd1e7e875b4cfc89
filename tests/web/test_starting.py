"""`skipbo` as a person starts it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from skipbo import Refusal
from skipbo.web.network import LOOPBACK, Network
from tests.players import Player, answer, client, eventually, finish_round, hear, refusal
from tests.servers import STARTING_SECONDS, Server

CHECKOUT = Path(__file__).parents[2]
HOME = "127.0.0.2"  # the test servers' address on the "home network"


def test_the_bare_command_opens_a_browser_and_stays_on_loopback_until_asked(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o700)
    env = {"BROWSER": str(browser), "SKIPBO_DATA_DIR": str(tmp_path)}
    with Server(tmp_path / "db", env=env, command=[sys.executable, "-m", "skipbo"]) as server:
        eventually(opened.exists)
        first, again = (client().get(opened.read_text().strip()) for _ in "12")
        assert first.cookies["skipbo"] == (tmp_path / "device.key").read_text()
        assert (again.status_code, again.cookies) == (303, {})

        ada, home = Player.create(server.url, "human", "human"), f"http://{HOME}:{server.port}"
        with pytest.raises(httpx.ConnectError):
            client().get(home)
        assert not answer(ada.get("/invite"))["network"]["open"]
        network = f"{server.url}/api/network"
        proxied = client().post(network, json={"open": True}, headers={"Forwarded": "for=x"})
        assert refusal(proxied) == (403, "not_local")

        assert answer(client().post(network, json={"open": True}))["url"] == home
        assert answer(ada.get("/invite"))["url"] == f"{home}/t/{ada.id}"
        ben = ada.via(home).invite()
        with ben.socket(origin=home) as socket:
            assert hear(socket)["table"]["status"] == "playing"
        closing = client().post(f"{home}/api/network", json={"open": False})
        assert refusal(closing) == (403, "not_local")
        assert not answer(client().post(network, json={"open": False}))["open"]
        with pytest.raises(httpx.TransportError):
            ben.get()

        with ada.socket():
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
        assert server.output.count("\n") == 1


def test_a_taken_port_is_refused_unless_any_will_do():
    first, second = Network(LOOPBACK, None, None), Network(LOOPBACK, None, None)
    with first.listener, second.listener, pytest.raises(Refusal, match="cannot listen"):
        Network(LOOPBACK, first.port, None)
    assert first.port != second.port


def test_a_first_run_from_a_wheel_serves_while_it_compiles(tmp_path):
    def uv(*arguments):
        env = os.environ | {"UV_PROJECT_ENVIRONMENT": str(tmp_path / "venv")}
        command = [os.environ.get("UV") or shutil.which("uv"), "--quiet", *arguments]
        subprocess.run(command, cwd=CHECKOUT, env=env, check=True)

    uv("build", "--out-dir", tmp_path)
    libraries = ["--frozen", "--no-dev", "--no-install-project", "--no-compile-bytecode"]
    uv("sync", *libraries, "--python", sys.executable)
    wheel = next(tmp_path.glob("*.whl"))
    uv("pip", "install", "--no-compile-bytecode", "--python", tmp_path / "venv", wheel)

    env = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
    server = Server(
        tmp_path / "db", "--lan", env=env, command=[tmp_path / "venv/bin/skipbo", "serve"]
    )
    server.launch()
    try:
        page = client().get(server.wait_for("/").url).text
        files = set(re.findall(r'"(/static/[^"#]+)', page))
        assert files and all(client().get(server.url + file).is_success for file in files)
        ada = Player.create(server.url, "human", "hard", stock=3)
        assert ada.state()["view"] and answer(client().get(f"{server.url}/healthz"))["compiling"]
        eventually(lambda: time.sleep(0.2) or not ada.state()["compiling"], STARTING_SECONDS)
        assert finish_round(ada)["table"]["status"] == "over"
    finally:
        server.kill()
    assert "Compiling" in server.output
    assert f"http://{HOME}:{server.port}/" in server.output
    assert "█" in server.output  # the QR code
