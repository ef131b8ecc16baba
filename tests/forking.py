"""Running mazepipe in a fork of the test process, which has the imports that a new process would pay for."""

import multiprocessing
import os
import resource
import signal
import sys
from contextlib import contextmanager
from tempfile import TemporaryFile

import psutil
from support import REGISTRY

from mazepipe.cli import main
from mazepipe.extension.kinds import KINDS

for kind in KINDS:
    REGISTRY.all(kind)


class Fork:
    """A function in a process and session of its own. `before` runs there first."""

    def __init__(self, function, before, output):
        self._output = output
        self._process = multiprocessing.get_context("fork").Process(target=self._run, args=(function, before))
        self._process.start()
        self.pid = self._process.pid

    def _run(self, function, before):
        os.setsid()
        # A suite that runs under nohup or in the background would hand these down as ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        for number in (1, 2):
            os.dup2(self._output.fileno(), number)
        sys.stdout, sys.stderr = (open(number, "w", closefd=False) for number in (1, 2))  # noqa: SIM115
        if before:
            before()
        function()

    def finish(self):
        """Its exit status, and all that it printed."""
        self._process.join(120)
        self._output.seek(0)
        return self._process.exitcode, self._output.read().decode(errors="replace")

    def kill(self):
        self._process.kill()
        self._process.join()


@contextmanager
def forked(function, before=None):
    with TemporaryFile() as output:
        fork = Fork(function, before, output)
        try:
            yield fork
        finally:
            fork.kill()


def started(*arguments, before=None):
    """The `mazepipe` command, from its entry point on."""

    def command():
        sys.argv = ["mazepipe", *map(str, arguments)]
        main()

    return forked(command, before)


def finished(*arguments, before=None):
    with started(*arguments, before=before) as fork:
        return fork.finish()


def cap_memory(more):
    """Let this process take only so many more bytes."""
    most = psutil.Process().memory_info().vms + more
    resource.setrlimit(resource.RLIMIT_AS, (most, most))
