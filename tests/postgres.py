"""A throwaway PostgreSQL cluster."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


class Postgres:
    def __init__(self):
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
        initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *debian]))
        assert initdb, "these tests need PostgreSQL; `make test` installs it"
        self._programs = Path(initdb).parent
        self._user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
        self._folder = tempfile.mkdtemp()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://skipbo@127.0.0.1:{self._port}/postgres"

    def _run(self, program, *options):
        command = [self._programs / program, "-D", self._folder, *options]
        subprocess.run(command, check=True, user=self._user, cwd=self._folder, capture_output=True)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k ''"
        self._run("pg_ctl", "start", "-l", f"{self._folder}/log", "-o", options)

    def crash(self):
        """Stop without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "skipbo", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)
