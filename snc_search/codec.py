"""Frozen data as bytes and as digests, with no pickles."""

from functools import cache
from hashlib import blake2b
from typing import Any

import msgspec
import numpy as np


def _from_array(array: Any) -> Any:
    if isinstance(array, np.generic):
        return array.item()
    if not isinstance(array, np.ndarray) or array.dtype.hasobject:
        raise NotImplementedError(f"cannot store a {type(array).__name__}")
    return array.dtype.str, array.shape, np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def _to_array(_: type, parts: Any) -> np.ndarray:
    dtype, shape, content = parts
    return np.frombuffer(content, dtype).reshape(shape)


encode = msgspec.msgpack.Encoder(enc_hook=_from_array).encode


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder:
    return msgspec.msgpack.Decoder(kind, dec_hook=_to_array)


def decode(content: bytes, kind: Any) -> Any:
    return _decoder(kind).decode(content)


def digest(*parts: Any) -> str:
    return blake2b(encode(parts), digest_size=16).hexdigest()


def derived_seed(*parts: Any) -> int:
    """A seed that depends on the search's seed and a stage's inputs, and on nothing else."""
    return int(digest(*parts)[:8], 16)
