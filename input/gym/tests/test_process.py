"""The life of the child process, and the errors that tell of it."""

import copy
import gc
import os
import signal
import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
import pytest

from drone_sim_gym import SimulatorError, _connection
from drone_sim_gym._connection import Connection
from drone_sim_gym._wire import Exchange, encode

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, or uses signals or a shell")


def pid_of(connection: Connection) -> int:
    return connection._process._child.pid


def runs(pid: int) -> bool:
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def ends(pid: int) -> bool:
    deadline = time.monotonic() + 30
    while runs(pid) and time.monotonic() < deadline:
        time.sleep(0.01)
    return not runs(pid)


@contextmanager
def python(script: str) -> Iterator[tuple[subprocess.Popen[str], IO[str]]]:
    """Run a script that has a `connection`, in a process group of its own. Its first line is the child's pid."""
    start = """
        import os, sys, time
        from drone_sim_gym._connection import Connection
        connection = Connection()
        print(connection._process._child.pid)
    """
    command = [sys.executable, "-u", "-c", textwrap.dedent(start) + textwrap.dedent(script)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, start_new_session=True) as parent:
        yield parent, cast(IO[str], parent.stdout)


def pretend(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, script: str) -> None:
    program = tmp_path / "other"
    program.write_text(script)
    program.chmod(0o755)
    monkeypatch.setenv("DRONE_SIM", str(program))


def test_a_missing_program_says_how_to_name_it(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DRONE_SIM", str(tmp_path / "absent"))
    with pytest.raises(SimulatorError, match=r"DRONE_SIM is .*absent"):
        Connection()
    monkeypatch.delenv("DRONE_SIM")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SimulatorError, match=r"not on the PATH.*set DRONE_SIM"):
        Connection()


@linux_only
def test_the_program_is_found_on_the_path(program: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "drone-sim").symlink_to(program)
    monkeypatch.delenv("DRONE_SIM")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not Connection().call("ping").refused


def test_another_protocol_is_refused_with_both_versions(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_connection, "PROTOCOL", 99)
    with pytest.raises(SimulatorError, match=r"(?s)does not speak protocol 99.*speaks \d"):
        Connection()


@linux_only
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("#!/bin/sh\necho unknown flag >&2; exit 2", r"(?s)does not speak.*exit code was 2.*unknown flag"),
        ("#!/bin/sh\necho hello", r"does not speak.*hello"),
        ("#!/bin/sh\nexec sleep 100", r"does not speak"),
        ("not a program", r"cannot be started"),
    ],
)
def test_another_program_is_refused(script: str, message: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    pretend(tmp_path, monkeypatch, script)
    if "sleep" in script:
        monkeypatch.setattr(_connection, "_START_SECONDS", 0.1)
    with pytest.raises(SimulatorError, match=message):
        Connection()


def test_a_dead_program_is_reported_at_every_call() -> None:
    connection = Connection()
    connection._process._child.kill()
    for _ in range(2):
        with pytest.raises(SimulatorError, match="has died"):
            connection.call("ping")
    connection.close()


def test_a_connection_cannot_be_copied() -> None:
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(Connection())


@linux_only
def test_closing_or_dropping_a_connection_leaves_no_process_and_no_file() -> None:
    gc.collect()
    files = os.listdir("/proc/self/fd")
    closed = Connection()
    dropped = Connection()
    pids = [pid_of(closed), pid_of(dropped)]
    closed.close()
    closed.close()
    del dropped
    assert not any(Path(f"/proc/{pid}").exists() for pid in pids)
    assert os.listdir("/proc/self/fd") == files
    with pytest.raises(SimulatorError, match="closed"):
        closed.call("ping")


@linux_only
def test_the_child_ends_when_python_is_killed_even_if_a_fork_lives_on() -> None:
    with python("os.fork() and print('forked'); sys.stdin.read()") as (parent, lines):
        child = int(lines.readline())
        assert lines.readline() == "forked\n"
        assert runs(child)
        parent.kill()
        assert ends(child)


@linux_only
def test_a_fork_can_neither_use_nor_end_the_child() -> None:
    script = """
        if os.fork() == 0:
            try:
                connection.call("ping")
            except RuntimeError as error:
                print(error)
            connection.close()
            sys.exit()
        os.wait()
        print(connection.call("ping").refused)
    """
    with python(script) as (_, lines):
        child, refusal, refused = lines.read().splitlines()
    assert "belongs to the process that made it" in refusal
    assert refused == "False"
    assert not runs(int(child))


@linux_only
def test_the_child_survives_ctrl_c() -> None:
    script = """
        try:
            print("calling")
            while True:
                connection.call("ping")
        except KeyboardInterrupt:
            time.sleep(1.5)  # which is longer than drone-sim takes to obey a signal
        try:
            connection.call("nothing")
        except ValueError as error:
            print(error)
    """
    with python(script) as (parent, lines):
        lines.readline()
        lines.readline()
        os.killpg(parent.pid, signal.SIGINT)
        assert 'no request "nothing"' in lines.read()


@linux_only
def test_interruptions_at_any_moment_never_give_the_reply_to_another_request() -> None:
    script = """
        import signal, numpy
        calling = False
        def interrupt(*_):
            if calling:
                raise KeyboardInterrupt
        signal.signal(signal.SIGALRM, interrupt)
        interrupted = 0
        while interrupted < 500:
            name = f"n{interrupted}"
            try:
                calling = True
                signal.setitimer(signal.ITIMER_REAL, 1e-6 + interrupted % 100 * 2e-6)
                while True:
                    connection.call("ping", None, numpy.zeros(interrupted % 2 * 20_000))
            except KeyboardInterrupt:
                calling = False
                interrupted += 1
            try:
                connection.call(name)
                sys.exit("got the reply to a ping")
            except ValueError as error:
                assert name in str(error)
        print("in step")
    """
    with python(script) as (_, lines):
        assert lines.read().endswith("in step\n")


def test_an_exchange_moves_a_byte_at_a_time_if_the_pipe_does() -> None:
    request = encode("ping", {"path": Path("a"), "size": np.int64(3)}, [np.arange(3.0)])
    answer = bytearray(encode("ok", {"a": 1}, [np.array([True]), np.arange(2.0)]))
    sent = bytearray()

    def write(view: Any) -> int:
        sent.append(view[0])
        return 1

    def read(view: Any) -> int:
        view[0] = answer.pop(0)
        return 1

    reply = Exchange(request).run(write, read)
    assert sent == request
    assert reply.value == {"a": 1}
    assert reply.take(np.bool_, 1).tolist() == [True]
    assert reply.take(np.float64, 2).tolist() == [0, 1]
