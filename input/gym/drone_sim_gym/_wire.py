"""The messages between this package and drone-sim. Their layout is described in ui/internal/app/gym/wire.go."""

import json
import math
import os
import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_HEADER = struct.Struct("<III")

Element = TypeVar("Element", bound=np.generic)
Move = Callable[[memoryview], int | None]  # write or readinto of a pipe with no buffer


def encode(name: str, arguments: Mapping[str, object] | None, arrays: Sequence[NDArray[Any]]) -> bytes:
    word = name.encode()
    text = b"" if arguments is None else _to_json(arguments)
    data = b"".join([array.tobytes() for array in arrays])
    return b"".join((_HEADER.pack(len(word), len(text), len(data)), word, text, data))


def _to_json(arguments: Mapping[str, object]) -> bytes:
    return json.dumps({name: _plain(name, value) for name, value in arguments.items()}).encode()


def _plain(name: str, value: object) -> object:
    """Return a value in the types that JSON has, or raise an error that names it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(key, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(name, item) for item in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{name}: got {value}, want a finite number")
    if isinstance(value, float) and value.is_integer():
        return int(value)  # so that 40.0 is accepted as a count
    if not isinstance(value, str | int | float | None):
        raise TypeError(f"{name}: got a {type(value).__name__}, want numbers or text")
    return value


class Reply:
    """An answer. Each has memory of its own, so a later one never changes its arrays."""

    def __init__(self, words: bytes, word_size: int, arrays: memoryview) -> None:
        self.refused = not words.startswith(b"ok")
        self.value: Any = json.loads(words[word_size:]) if len(words) > word_size else None
        self._arrays = arrays
        self._taken = 0

    def take(self, dtype: type[Element], *shape: int) -> NDArray[Element]:
        """Return the next array. A small one is copied, so that it does not keep the whole reply alive."""
        array: NDArray[Element] = np.ndarray(shape, dtype, self._arrays, self._taken)
        self._taken += array.nbytes
        is_most = 2 * array.nbytes > len(self._arrays)
        return array if is_most and array.flags.aligned else array.copy()

    def unpack(self, layout: struct.Struct) -> tuple[Any, ...]:
        """Return the next few values as plain numbers."""
        values = layout.unpack_from(self._arrays, self._taken)
        self._taken += layout.size
        return values


class Exchange:
    """A request and its reply. If KeyboardInterrupt stops it, it can be run again, and goes on where it was."""

    def __init__(self, request: bytes) -> None:
        self._request = request
        self._header = bytearray(_HEADER.size)
        self._body: memoryview | None = None
        self._request_counts: list[Any] = []
        self._header_counts: list[Any] = []
        self._body_counts: list[Any] = []

    def run(self, write: Move, read: Move) -> Reply:
        _transfer(write, self._request, self._request_counts)
        _transfer(read, self._header, self._header_counts)
        word_size, json_size, arrays_size = _HEADER.unpack(self._header)
        words_size = word_size + json_size
        if self._body is None:
            padding = -words_size % 8  # aligns the arrays
            self._body = np.empty(padding + words_size + arrays_size, np.uint8).data[padding:]
        _transfer(read, self._body, self._body_counts)
        return Reply(self._body[:words_size].tobytes(), word_size, self._body[words_size:])


def _transfer(move: Move, buffer: bytes | bytearray | memoryview, counts: list[Any]) -> None:
    """Move the rest of a buffer. The counts say how many bytes each call has moved."""
    while (done := sum(counts)) < len(buffer):
        # KeyboardInterrupt can come between a call and the storing of its result, but not inside extend and map.
        counts.extend(map(move, (memoryview(buffer)[done:],)))
        if not counts[-1]:
            raise EOFError
