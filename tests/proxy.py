"""A small reverse proxy that serves a local port under a sub-path, websockets included."""

import re
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

SUB_PATH = "/lab/xcs/"


def _pump(source, sink, rewrite=bytes):
    with suppress(OSError):
        while chunk := source.recv(2**16):
            sink.sendall(rewrite(chunk))
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    port = None  # the port that requests go on to
    strips_path = True
    passes_host = True

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_address[1]}{SUB_PATH}"

    def finish_request(self, client, _):
        with socket.create_connection(("127.0.0.1", self.port)) as upstream:
            answers = threading.Thread(target=_pump, args=(upstream, client))
            answers.start()
            _pump(client, upstream, self._rewrite)
            answers.join()

    def _rewrite(self, chunk):
        request = re.match(rb"([A-Z]+ )(/\S*)( HTTP/1.1\r\n)", chunk)
        if not request:
            return chunk
        path, rest = request[2].decode(), chunk[request.end() :]
        if not path.startswith(SUB_PATH):
            path = "/api/outside-the-sub-path"
        elif self.strips_path:
            path = "/" + path.removeprefix(SUB_PATH)
        if not self.passes_host:
            rest = re.sub(rb"(?im)^host: [^\r]*", b"Host: 127.0.0.1:%d" % self.port, rest)
        return request[1] + path.encode() + request[3] + rest


@contextmanager
def running_proxy():
    with Proxy(("127.0.0.1", 0), None) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05]).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
