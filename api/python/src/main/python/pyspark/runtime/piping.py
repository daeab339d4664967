"""Runs a command on a partition's records, a line for each."""

import contextlib
import os
import shlex
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import Any


def pipe(command: str, variables: dict[str, str], checks: bool, records: Iterator[Any]) -> Iterator[str]:
    process = subprocess.Popen(
        shlex.split(command), env=os.environ | variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    assert process.stdout is not None
    failures: list[BaseException] = []
    feeder = threading.Thread(target=_feed, args=(records, process.stdin, failures), daemon=True)
    feeder.start()
    try:
        for line in process.stdout:
            yield line.removesuffix(b"\n").decode()
        status = process.wait()
        feeder.join()
    finally:
        process.kill()
        process.stdout.close()
        process.wait()
    if failures:
        raise failures[0]
    if status and checks:
        raise RuntimeError(f"The piped command `{command}` exited with status {status}.")
    if status:
        print(
            f"Warning: the piped command `{command}` exited with status {status}. checkCode=True fails the job.",
            file=sys.stderr,
        )


def _feed(records: Iterator[Any], target: Any, failures: list[BaseException]) -> None:
    try:
        for record in records:
            line = f"{record!s}".rstrip("\n").encode() + b"\n"
            try:
                target.write(line)
            except BrokenPipeError:
                return
    except BaseException as error:
        failures.append(error)
    finally:
        with contextlib.suppress(BrokenPipeError):
            target.close()
