"""Reading a result as one of its flushes left it, while a run may be making others.

Nothing is locked, so a reader never holds up a run. It finds out afterwards whether a flush came
in between: one that is under way shows as a journal, and one that is over has moved the end of
the contents, which the superblock holds. src/store/system_file.cpp gives the journal's format.
"""

import fcntl
import io
import os
import struct
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from undula._errors import ResultError

T = TypeVar("T")
Stretch = tuple[int, int]  # an address and a size, in bytes
Patch = tuple[int, bytes]  # an address and what belongs there

_SUPERBLOCK: Stretch = (0, 48)
_PATIENCE = 60  # seconds
_HEADING = struct.Struct("<QQ")
_TRAILER = struct.Struct("<QQ8s")
_MARK = b"UNDULAJ1"


def read_between_flushes(file: BinaryIO, read: Callable[[io.RawIOBase], T]) -> T:
    """The value of `read` on a view of the file. It is called again if a flush disturbs it."""
    wanted: set[Stretch] = set()
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        # Copying what the last attempt read is quick, and so fits between two flushes even if
        # `read` does not.
        view = _View(file, wanted)
        if not view.is_current():
            continue
        try:
            value = read(view)
        except Exception:
            if view.was_consistent():
                raise
        else:
            if view.was_consistent():
                return value
        wanted |= view.missed
    raise ResultError(f"{file.name} changes too fast to be read: wait for its run to end")


class _View(io.RawIOBase):
    """The file with its journal applied, and with some stretches as they were at the start."""

    def __init__(self, file: BinaryIO, kept: Iterable[Stretch]) -> None:
        self._file = file
        self._position = 0
        self._superblock = read_at(file, *_SUPERBLOCK)
        self._journal = read_journal(file)
        self._kept = {stretch: self._read_now(*stretch) for stretch in kept}
        self.missed: set[Stretch] = set()

    def is_current(self) -> bool:
        # In this order, a flush cannot slip between the two tests.
        same_journal = read_journal(self._file) == self._journal
        return same_journal and read_at(self._file, *_SUPERBLOCK) == self._superblock

    def was_consistent(self) -> bool:
        return not self.missed or self.is_current()

    def _read_now(self, address: int, size: int) -> bytes:
        contents = read_at(self._file, address, size)
        for start, patch in self._journal:
            first, end = max(start, address), min(start + len(patch), address + len(contents))
            if first < end:
                middle = patch[first - start : end - start]
                contents = contents[: first - address] + middle + contents[end - address :]
        return contents

    def readinto(self, buffer: Any) -> int:
        target = memoryview(buffer).cast("B")
        stretch = (self._position, len(target))
        contents = self._kept.get(stretch)
        if contents is None:
            self.missed.add(stretch)
            contents = self._read_now(*stretch)
        target[: len(contents)] = contents
        self._position += len(contents)
        return len(contents)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END:
            offset += os.fstat(self._file.fileno()).st_size
        self._position = offset + (self._position if whence == os.SEEK_CUR else 0)
        return self._position

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True


def read_at(file: BinaryIO, address: int, size: int) -> bytes:
    return os.pread(file.fileno(), size, address)  # Forked processes share a file's position.


def read_journal(file: BinaryIO) -> list[Patch]:
    """The patches that complete a flush which is under way or was cut short; else none."""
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
        if not read_journal(file):
            return
    # The program holds this same lock while it writes a result.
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
