"""Signals that would end the process in the middle of a run."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Those on which the command stops in good order. Python makes Ctrl-C an exception itself.
_ENDING = (
    *(signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT),
    *(signal.SIGUSR1, signal.SIGUSR2, signal.SIGXCPU, signal.SIGALRM),
)


@contextmanager
def ending_in_good_order() -> Iterator[None]:
    """Such a signal interrupts the block, and ends the process only once that has been left.

    One that the caller handles or ignores is left alone. Only the main thread can hear signals.
    """
    heard: list[int] = []

    def interrupt(number: int, _: object) -> None:
        heard.append(number)
        if len(heard) == 1:
            raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    taken = [one for one in _ENDING if is_main and signal.getsignal(one) is signal.SIG_DFL]
    try:
        for number in taken:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if heard:
            signal.raise_signal(heard[0])
