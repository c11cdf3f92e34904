"""A caller that never reads its replies. gRPC's clients always do, so it writes its own HTTP/2."""

import socket
import struct
from contextlib import contextmanager

from harness import SERVICE

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
DATA, HEADERS, SETTINGS, WINDOW_UPDATE = 0, 1, 4, 8
END_STREAM, END_HEADERS = 1, 4
INITIAL_WINDOW_SIZE = 4


def frame(kind, body, flags=0, stream=0):
    return len(body).to_bytes(3) + struct.pack(">BBI", kind, flags, stream) + body


def headers_for(method):
    fields = {
        ":method": "POST",
        ":scheme": "http",
        ":path": f"/{SERVICE}/{method}",
        ":authority": "mechc",
        "content-type": "application/grpc",
        "te": "trailers",
    }
    return "".join(f"\0{len(k):c}{k}{len(v):c}{v}" for k, v in fields.items()).encode()


@contextmanager
def unread_calls(endpoint, method, request, count):
    """Each request must fit a frame of 16 KiB, and all of them the first window, of 64 KiB."""
    message = struct.pack(">BI", 0, request.ByteSize()) + request.SerializeToString()
    window = 1 << 30  # So that the socket fills before flow control stops the server.
    frames = [
        frame(SETTINGS, struct.pack(">HI", INITIAL_WINDOW_SIZE, window)),
        frame(WINDOW_UPDATE, struct.pack(">I", window)),
    ]
    for stream in range(1, 2 * count, 2):
        frames.append(frame(HEADERS, headers_for(method), END_HEADERS, stream))
        frames.append(frame(DATA, message, END_STREAM, stream))
    with socket.create_connection(endpoint.split(":")) as connection:
        connection.sendall(PREFACE + b"".join(frames))
        yield
