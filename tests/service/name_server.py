"""A DNS server on loopback, for one name whose addresses a test changes."""

import socket
import struct
import threading
import time
from contextlib import contextmanager
from socketserver import BaseRequestHandler, UDPServer

NAME = "replicas.test"
HEADER = struct.Struct("!2s5H")
A_RECORD = 1


class Answer(BaseRequestHandler):
    """Answers one query, as in section 4.1 of RFC 1035."""

    def handle(self):
        query, port = self.request
        end_of_name = query.index(0, HEADER.size)
        question = query[HEADER.size : end_of_name + 5]
        labels = b"".join(bytes([len(label)]) + label.encode() for label in NAME.split("."))
        is_known = query[HEADER.size : end_of_name].lower() == labels
        asks_for_addresses = is_known and question.endswith(struct.pack("!HH", A_RECORD, 1))
        addresses = self.server.look_up() if asks_for_addresses else []
        flags = 0x8580 if is_known else 0x8583  # The second says that there is no such name.
        header = HEADER.pack(query[:2], flags, 1, len(addresses), 0, 0)
        record = struct.pack("!3HIH", 0xC000 + HEADER.size, A_RECORD, 1, 0, 4)
        records = b"".join(record + socket.inet_aton(address) for address in addresses)
        port.sendto(header + question + records, self.client_address)


class NameServer(UDPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answer)
        self._changes = []

    def publish(self, addresses, delay_s=0):
        """The delay stands for a cache that goes on giving the old answer."""
        self._changes.append((time.monotonic() + delay_s, addresses))

    def look_up(self):
        return [addresses for due, addresses in self._changes if due <= time.monotonic()][-1]

    def target(self, port):
        """Returns what a gRPC client dials to ask this server, and no other, for the name."""
        return f"dns://127.0.0.1:{self.server_address[1]}/{NAME}:{port}"


@contextmanager
def name_server():
    with NameServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield server
        finally:
            server.shutdown()
