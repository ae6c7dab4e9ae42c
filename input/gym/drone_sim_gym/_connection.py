"""Starts drone-sim, speaks to it, and ends it."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Mapping
from io import FileIO
from typing import Any, NoReturn, cast

from numpy.typing import NDArray

from drone_sim_gym._wire import Exchange, Reply, encode

PROTOCOL = 1  # as in ui/internal/app/gym/server.go

_START_SECONDS = 60.0  # a virus scanner can hold up a new program for a long time
_END_SECONDS = 5.0
_MOST_QUOTED_BYTES = 2000

# Windows reports a write to a closed pipe as an invalid argument.
_PIPE_ENDED = (EOFError, OSError if sys.platform == "win32" else BrokenPipeError)


class SimulatorError(RuntimeError):
    """The drone-sim program is missing, is of another version, has died or has been closed."""


class Connection:
    """One drone-sim process. It ends at close, when this object is collected, or when Python ends in any way."""

    def __init__(self) -> None:
        self._process = _Process(_find_program())
        self._end = weakref.finalize(self, self._process.end)
        self._unfinished: Exchange | None = None
        self._lock = threading.Lock()
        try:
            self._process.check_greeting()
        except BaseException:
            self.close()
            raise

    def call(self, name: str, arguments: Mapping[str, object] | None = None, *arrays: NDArray[Any]) -> Reply:
        """Send a request and return its reply. Raise ValueError if the simulator refuses it."""
        exchange = Exchange(encode(name, arguments, arrays))
        process = self._process
        if process.gone:
            raise SimulatorError(process.gone)
        with self._lock:
            try:
                if self._unfinished is not None:  # Ctrl+C interrupted it, and nobody waits for its reply
                    self._unfinished.run(process.requests.write, process.replies.readinto)
                self._unfinished = exchange
                reply = exchange.run(process.requests.write, process.replies.readinto)
                self._unfinished = None
            except _PIPE_ENDED:
                process.gone = f"{process.program} has died: {process.last_words()}"
                self.close()
                raise SimulatorError(process.gone) from None
        if reply.refused:
            raise ValueError(reply.value)
        return reply

    def close(self) -> None:
        """End the process and wait for it. It may be called again."""
        self._end()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a running simulator cannot be copied or pickled: pass a function that makes one")


def _find_program() -> str:
    named = os.environ.get("DRONE_SIM")
    program = shutil.which(named or "drone-sim")
    if program:
        return os.path.abspath(program)
    if named:
        raise SimulatorError(f"DRONE_SIM is {named!r}, which is not a program that can be run")
    raise SimulatorError(
        "drone-sim is not on the PATH. Build it with `go build` in its checkout, "
        "then put it on the PATH or set DRONE_SIM to its file"
    )


class _Process:
    """The child. It ends by itself when the pipe of requests closes, which the system sees to if Python is killed."""

    def __init__(self, program: str) -> None:
        self.program = program
        self.gone = ""  # why it can no longer be used
        self._messages = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the child)
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            # A session or group of its own keeps Ctrl+C from it, so it survives the interruption of a notebook's cell.
            self._child = subprocess.Popen(
                [program, "gym", f"--protocol={PROTOCOL}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._messages,
                bufsize=0,
                start_new_session=True,
                creationflags=flags,
            )
        except OSError as error:
            self._messages.close()
            raise SimulatorError(f"{program} cannot be started: {error.strerror}") from None
        self.requests = cast(FileIO, self._child.stdin)
        self.replies = cast(FileIO, self._child.stdout)
        _processes.add(self)

    def check_greeting(self) -> None:
        expected = f"drone-sim gym {PROTOCOL}\n".encode()
        timer = threading.Timer(_START_SECONDS, self._child.kill)
        timer.start()
        try:
            greeting = self.replies.readline(len(expected))
        finally:
            timer.cancel()
            timer.join()
        if greeting != expected:
            answer = f"it answered {greeting!r}" if greeting else self.last_words()
            raise SimulatorError(
                f"{self.program} does not speak protocol {PROTOCOL} of drone_sim_gym. "
                f"Install the program and the package from one version. Details: {answer}"
            )

    def last_words(self) -> str:
        """Wait for the child to end, and describe how it did."""
        code = self._wait()
        self._messages.seek(0)
        words = self._messages.read(_MOST_QUOTED_BYTES).decode(errors="replace").strip()
        ending = f"signal {-code} ended it" if code < 0 else f"its exit code was {code}"
        return f"{ending}, and it said:\n{words}" if words else ending

    def end(self) -> None:
        self.gone = self.gone or "the simulator has been closed"
        self._close_files()
        self._wait()

    def disown(self) -> None:
        """Let go of the child in a forked copy of Python, whose copies of the pipes would keep it alive."""
        self.gone = "this simulator belongs to the process that made it: make another after the fork"
        self._close_files()
        self._child.returncode = 0  # so that nothing here waits for it, or kills it

    def _close_files(self) -> None:
        self.requests.close()
        self.replies.close()
        self._messages.close()

    def _wait(self) -> int:
        try:
            return self._child.wait(_END_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            return self._child.wait()


_processes: weakref.WeakSet[_Process] = weakref.WeakSet()


def _disown_all() -> None:
    for process in _processes:
        process.disown()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
