"""The journal at the end of a result whose flush is under way, or was cut short.

docs/result-file.md gives its format.
"""

import os
import struct
import sys
import threading
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

Patch = tuple[int, bytes]

_HEADING = struct.Struct("<QQ")
_TRAILER = struct.Struct("<QQ8s")
_MARK = b"UNDULAJ1"
_SEEKING = threading.Lock()


def read_at(file: BinaryIO, address: int, size: int) -> bytes:
    if sys.platform != "win32":
        return os.pread(file.fileno(), size, address)  # Forked processes share a file's position.
    with _SEEKING:
        file.seek(address)
        return file.read(size)


def read_journal(file: BinaryIO) -> list[Patch]:
    """The bytes that complete the flush, with their addresses. None if the file is whole."""
    end = os.fstat(file.fileno()).st_size - _TRAILER.size
    trailer = read_at(file, max(end, 0), _TRAILER.size)
    if len(trailer) < _TRAILER.size:
        return []
    size, checksum, mark = _TRAILER.unpack(trailer)
    if mark != _MARK or size > end:
        return []
    journal = read_at(file, end - size, size)
    if zlib.crc32(journal) != checksum:
        return []
    patches, start = [], 0
    while start + _HEADING.size <= size:
        address, length = _HEADING.unpack_from(journal, start)
        start += _HEADING.size + length
        if start > size or address + length > end:
            return []
        patches.append((address, journal[start - length : start]))
    return patches


def mend(path: Path) -> None:
    """Complete a torn flush on the disk, unless a run has the file or it cannot be written."""
    with path.open("rb", buffering=0) as file:
        if sys.platform == "win32" or not read_journal(file):
            return
    import fcntl

    # The program's own lock: see src/output/result_lock.cpp.
    target = path.resolve()
    lock_path = target.with_name(os.fsdecode(b"." + os.fsencode(target.name)[:240] + b".lock"))
    with suppress(OSError), open(lock_path, "ab", opener=_open_no_link) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.samestat(os.fstat(lock.fileno()), lock_path.stat()):
            try:
                _apply_journal(target)
            finally:
                lock_path.unlink()


def _open_no_link(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW, 0o666)


def _apply_journal(path: Path) -> None:
    with path.open("r+b") as file:
        patches = read_journal(file)
        if not patches:
            return
        # Should the power fail, the disk must have either the journal or all its changes.
        os.fsync(file.fileno())
        for address, contents in patches:
            file.seek(address)
            file.write(contents)
        file.flush()
        os.fsync(file.fileno())
        file.seek(-_TRAILER.size, os.SEEK_END)
        file.write(bytes(_TRAILER.size))
