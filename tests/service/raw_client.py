"""Callers that stall or never read. gRPC's clients do neither, so these write raw HTTP/2."""

import socket
import struct
import threading
from contextlib import contextmanager, suppress

from harness import SERVICE

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
DATA, HEADERS, RESET, SETTINGS, PING, WINDOW_UPDATE = 0, 1, 3, 4, 6, 8
END_STREAM, END_HEADERS, ACK = 1, 4, 1
INITIAL_WINDOW_SIZE = 4
MOST_FRAME_BYTES = 1 << 14


def frame(kind, body, flags=0, stream=0):
    return len(body).to_bytes(3) + struct.pack(">BBI", kind, flags, stream) + body


def greeting(window=1 << 30):
    """Returns the preface. With the default window, the socket fills before flow control acts."""
    settings = frame(SETTINGS, struct.pack(">HI", INITIAL_WINDOW_SIZE, window))
    return PREFACE + settings + frame(WINDOW_UPDATE, struct.pack(">I", 1 << 30))


def opening(stream, path, **more):
    fields = {
        ":method": "POST",
        ":scheme": "http",
        ":path": path if "/" in path else f"/{SERVICE}/{path}",
        ":authority": "mechc",
        "content-type": "application/grpc",
        "te": "trailers",
    } | more
    block = "".join(f"\0{len(k):c}{k}{len(v):c}{v}" for k, v in fields.items()).encode()
    return frame(HEADERS, block, END_HEADERS, stream)


def calls(method, request, count, sent_bytes=None):
    """Returns the frames of `count` calls. With `sent_bytes`, each message is cut short there."""
    message = (struct.pack(">BI", 0, request.ByteSize()) + request.SerializeToString())[:sent_bytes]
    assert len(message) <= MOST_FRAME_BYTES
    flags = END_STREAM if sent_bytes is None else 0
    return b"".join(
        opening(stream, method) + frame(DATA, message, flags, stream)
        for stream in range(1, 2 * count, 2)
    )


def connected(endpoint, said=b""):
    """Returns a socket that has sent `said`, and does nothing more."""
    connection = socket.create_connection(endpoint.split(":"), timeout=30)
    if said:
        connection.recv(1, socket.MSG_PEEK)  # The server first opens its window.
        connection.sendall(said)
    return connection


def is_hung_up(connection):
    """Returns whether the server has closed the connection. It discards any data received."""
    connection.setblocking(False)
    try:
        while connection.recv(1 << 16):
            pass
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    return True


@contextmanager
def unread_calls(endpoint, method, request, count):
    with connected(endpoint, greeting() + calls(method, request, count)):
        yield


class Loiterer:
    """Answers pings, so that its connection stays alive, but never advances its calls."""

    def __init__(self, endpoint, said, window=0):
        self.connection = connected(endpoint, greeting(window))
        self.connection.settimeout(None)
        self.ended = set()  # It holds the streams that the server has ended.
        self.heard = b""  # It holds the headers, in which gRPC's message is plain text.
        self.connection.sendall(said)
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)
        self._listener.join()
        self.connection.close()

    def _listen(self):
        with suppress(OSError), self.connection.makefile("rb") as incoming:
            while len(head := incoming.read(9)) == 9:
                kind, flags, stream = struct.unpack(">BBI", head[3:])
                body = incoming.read(int.from_bytes(head[:3]))
                if kind == PING and not flags & ACK:
                    self.connection.sendall(frame(PING, body, ACK))
                if kind == HEADERS:
                    self.heard += body
                if kind == RESET or (kind == HEADERS and flags & END_STREAM):
                    self.ended.add(stream)
