"""A local worker: takes slices on standard input and answers on standard output.

Messages are pickles, each after its length. They pass only between the server and this child of
its own, and a run's state is opaque bytes inside them.
"""

import io
import os
import pickle
import queue
import struct
import sys
import threading
from pathlib import Path
from typing import BinaryIO

from xcs_dashboard.loading import loading_for_good

LENGTH = struct.Struct("<Q")


def frame(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(body)) + body


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move both pipes off the standard streams, which any library may touch.

    A stray print would pass for an answer. And on Windows a library that looks at standard input
    as it loads would wait for ever behind the thread that is reading it.
    """
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(line_buffering=True)  # so that a plugin's prints show at once
    return requests, answers


def _listen(requests: BinaryIO, inbox: "queue.SimpleQueue[bytes]") -> None:
    """Runs beside the work, so that the worker ends with its server even while loading or busy."""
    while len(header := requests.read(LENGTH.size)) == LENGTH.size:
        (length,) = LENGTH.unpack(header)
        if len(body := requests.read(length)) < length:
            break
        inbox.put(body)
    os._exit(0)


def main() -> None:
    requests, answers = _take_pipes()
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[requests, inbox], daemon=True).start()
    with loading_for_good():
        from xcs_dashboard.workers import slices

        slices.prepare()
    answer: object = "ready"
    while True:
        try:
            answers.write(frame(answer))
            answers.flush()
        except OSError:  # The server is gone. Windows does not call that a broken pipe.
            os._exit(0)
        answer = slices.compute(pickle.loads(inbox.get()))


if __name__ == "__main__":
    main()
