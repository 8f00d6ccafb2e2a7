"""A local worker: takes slices on standard input and answers on standard output.

Messages are pickles, each after its length. They pass only between the server and this child of
its own, and a run's state is opaque bytes inside them.
"""

import gc
import os
import pickle
import queue
import signal
import struct
import sys
import threading

from xcs_dashboard.workers import slices

LENGTH = struct.Struct("<Q")


def frame(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(body)) + body


def _listen(inbox: "queue.SimpleQueue[bytes]") -> None:
    """Runs beside the work, so that the worker ends with its server even in mid-slice."""
    with open(0, "rb", closefd=False) as pipe:
        while len(header := pipe.read(LENGTH.size)) == LENGTH.size:
            (length,) = LENGTH.unpack(header)
            if len(body := pipe.read(length)) < length:
                break
            inbox.put(body)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, Ctrl-C reaches workers too.
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[inbox], daemon=True).start()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not pass for an answer.
    slices.prepare()
    gc.freeze()  # Otherwise a full collection, walking all of Numba, stalls a slice now and then.
    answer: object = "ready"
    while True:
        try:
            answers.write(frame(answer))
            answers.flush()
        except BrokenPipeError:
            os._exit(0)
        answer = slices.compute(pickle.loads(inbox.get()))


if __name__ == "__main__":
    main()
