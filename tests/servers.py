"""A real server process, for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

SERVE = (sys.executable, "-m", "skipbo", "serve")
STARTING_SECONDS = 300  # the first start compiles, perhaps on a busy machine


class Server:
    """`skipbo serve` on loopback. After a `kill` or a `stop`, `start` takes the same port."""

    def __init__(self, database, *options, env=None, command=SERVE):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self._command = [*command, "--database", str(database), *options]
        safe = {"SKIPBO_DATA_DIR": self._folder.name, "SKIPBO_LAN_ADDRESS": "127.0.0.2"}
        self._env = os.environ | safe | (env or {})
        self.database, self.port, self.process = database, 0, None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def is_running(self):
        return self.process.poll() is None

    @property
    def output(self):
        """All that it has printed since it last started."""
        return self._log.read_text("utf-8")

    def launch(self):
        with self._log.open("wb") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self._env)

    def wait_for(self, path, wanted=lambda _: True):
        deadline = time.monotonic() + STARTING_SECONDS
        with httpx.Client(trust_env=False, timeout=60) as client:
            while self.is_running and time.monotonic() < deadline:
                if found := re.search(r"http://127\.0\.0\.1:(\d+)", self.output):
                    self.port = int(found[1])
                    with suppress(httpx.TransportError):
                        if (got := client.get(self.url + path)).is_success and wanted(got):
                            return self
                time.sleep(0.03)
        self.kill()
        raise RuntimeError(f"the server did not start:\n{self.output}")

    def start(self):
        self.launch()
        return self.wait_for("/healthz", lambda health: not health.json()["compiling"])

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for compiler in psutil.Process(self.process.pid).children() if self.is_running else []:
                compiler.kill()
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()
