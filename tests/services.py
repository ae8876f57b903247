"""Real PostgreSQL and NATS servers, each on a free loopback port with a folder of its own.

`with Postgres() as postgres:` starts one, and removes it afterwards. Benchmarks use them too.
"""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg

from floorman.store.database import Database

PATIENCE_SECONDS = 60


class NotInstalled(Exception):
    pass


class _Service:
    _STOP = signal.SIGTERM

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="floorman-service-"))
        self.process: subprocess.Popen[bytes] | None = None
        self._as_user: dict[str, Any] = {}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def start(self) -> None:
        """Returns when it answers. It keeps its port and its data."""
        if self.process and self.process.poll() is None:
            return
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self._command(), stdout=log, stderr=log, cwd=self.folder, **self._as_user
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
            time.sleep(0.02)

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self._STOP)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(PATIENCE_SECONDS)
            self.kill()

    def kill(self) -> None:
        """SIGKILL: nothing gets the chance to tidy up."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def _command(self) -> list[str]:
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class Postgres(_Service):
    _STOP = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self, *, fsync: bool = True) -> None:
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = _find("initdb", "postgresql", *versions).parent
        super().__init__()
        self._fsync = fsync
        self._numbers = itertools.count(1)
        self._has_template = False
        if os.geteuid() == 0:
            user = pwd.getpwnam("postgres")
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            self._as_user = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    @property
    def url(self) -> str:
        return self._url_of("postgres")

    def new_database(self, *, migrated: bool = True) -> str:
        """The URL of a database with no room in it. Its text sorts as English, as most do."""
        if migrated and not self._has_template:
            Database(self._create("migrated", "template1")).close()
            self._has_template = True
        return self._create(f"room{next(self._numbers)}", "migrated" if migrated else "template1")

    def drop_database(self, url: str) -> None:
        self._run(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def kill(self) -> None:
        """SIGKILL for the server and each of its processes, as in a crash of the machine."""
        if not self.process or self.process.poll() is not None:
            return
        self.process.send_signal(signal.SIGSTOP)
        children = _children(self.process.pid)
        for child in children:
            os.kill(child, signal.SIGKILL)
        # The next start is refused while any of them holds the shared memory.
        while any(_state(child) != "Z" for child in children):
            time.sleep(0.01)
        super().kill()

    def _url_of(self, name: str) -> str:
        return f"postgresql://floorman@127.0.0.1:{self.port}/{name}"

    def _create(self, name: str, template: str) -> str:
        # Copying files forces two checkpoints, which are quick only without fsync.
        strategy = "WAL_LOG" if self._fsync else "FILE_COPY"
        self._run(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY {strategy}")
        return self._url_of(name)

    def _run(self, statement: str) -> None:
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement.encode())

    def _command(self) -> list[str]:
        data = self.folder / "data"
        if not data.exists():
            options = "-U floorman -A trust -E UTF8 --no-sync --locale=C.UTF-8"
            options += " --locale-provider=icu --icu-locale=en"
            initdb = [str(self._programs / "initdb"), "-D", str(data), *options.split()]
            subprocess.run(
                initdb, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **self._as_user
            )
        settings = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "dynamic_shared_memory_type": "mmap",
            "fsync": self._fsync,
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        return [str(self._programs / "postgres"), "-D", str(data), *flags]

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Nats(_Service):
    def __init__(self) -> None:
        self._program = _find("nats-server", "nats-server", Path("/usr/sbin"))
        super().__init__()

    @property
    def url(self) -> str:
        return f"nats://127.0.0.1:{self.port}"

    def _command(self) -> list[str]:
        return [str(self._program), "--addr", "127.0.0.1", "--port", str(self.port)]

    def _answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=5) as line:
                return line.recv(4) == b"INFO"
        except OSError:
            return False


def _find(program: str, package: str, *folders: Path) -> Path:
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    if found := shutil.which(program, path=path):
        return Path(found).resolve()
    raise NotInstalled(f"{program} is missing: apt-get install {package}")


def _children(parent: int) -> list[int]:
    pids = [int(entry.name) for entry in Path("/proc").glob("[0-9]*")]
    return [pid for pid in pids if _status(pid)[1:2] == [str(parent)]]


def _state(pid: int) -> str:
    return "".join(_status(pid)[:1]) or "Z"


def _status(pid: int) -> list[str]:
    """A process's state, its parent, and more; nothing if it has gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []
