"""A connection to the JVM, which receives parcels and sends pickles."""

import pickle
import struct
from typing import Any, BinaryIO

_HEADER = struct.Struct("!cqi")
_LONGEST_BODY = 2**31 - 16


class Channel:
    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    def send(self, kind: bytes, number: int = 0, body: bytes = b"", flush: bool = True) -> None:
        if len(body) > _LONGEST_BODY:
            raise ValueError(
                f"One record, function or broadcast takes {len(body) >> 20} MiB, and the limit is 2 GiB. Split it up."
            )
        self._outgoing.write(_HEADER.pack(kind, number, len(body)))
        self._outgoing.write(body)
        if flush:
            self._outgoing.flush()

    def receive(self) -> Any:
        return pickle.load(self._incoming)
