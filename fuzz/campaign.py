"""One target under atheris. It goes on after a fault, and keeps one input for each kind."""

import os
import time
import traceback
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

from floorman.refusal import Refusal
from fuzz.target import Target

SLOW_SECONDS = 2
"""Of CPU time, for one input. At STUCK_SECONDS by the clock, libFuzzer ends the process."""
STUCK_SECONDS = 60
MOST_MB = 1024


class Campaign:
    def __init__(self, name: str, target: Target, seconds: int, folder: Path) -> None:
        self._name, self._target, self._folder = name, target, folder
        self._seconds = seconds
        self._executions = 0
        self._faults: set[str] = set()

    def run(self) -> None:
        """It takes over the process, and ends it."""
        corpus = self._folder / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        os.dup2(os.open(self._folder / "log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644), 2)
        for number, seed in enumerate(self._target.seeds()):
            (corpus / f"seed-{number}").write_bytes(seed)
        flags = [
            f"-max_len={self._target.longest}",
            f"-timeout={STUCK_SECONDS}",
            f"-rss_limit_mb={MOST_MB}",
            f"-artifact_prefix={self._folder}/",
        ]
        atheris.Setup(["fuzz", str(corpus), *flags], self._try, custom_mutator=self._mutate)
        atheris.Fuzz()

    def _mutate(self, data: bytes, longest: int, seed: int) -> bytes:
        if self._target.vary and seed % 2:
            return self._target.vary(data, Random(seed))[:longest]
        return bytes(atheris.Mutate(data, longest))

    def _try(self, data: bytes) -> None:
        began = time.process_time()
        if began > self._seconds:
            # libFuzzer's own limit is by the clock, which a busy machine makes meaningless.
            print(
                f"{self._name}: {self._executions:,} inputs, {len(self._faults)} faults", flush=True
            )
            os._exit(bool(self._faults))
        self._executions += 1
        try:
            with suppress(Refusal):
                self._target.read(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if self._keep(f"{type(error).__name__}-{place.name}-{place.lineno}", data):
                traceback.print_exc()
        if time.process_time() - began > SLOW_SECONDS:
            self._keep("slow", data)

    def _keep(self, kind: str, data: bytes) -> bool:
        if is_new := kind not in self._faults:
            self._faults.add(kind)
            (self._folder / f"fault-{kind}").write_bytes(data)
        return is_new
