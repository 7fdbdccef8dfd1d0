"""Serve requests over one connection, with the client in the same process."""

import zlib

import h11

REQUIREMENT = "h11==0.16.0"

HEADERS = [
    ("Host", "example.com"),
    ("User-Agent", "client/1.0"),
    ("Accept", "text/html,application/json;q=0.9"),
    ("Cookie", "session=0123456789abcdef; theme=dark"),
]


def exchange(sender: h11.Connection, receiver: h11.Connection, head: object, body: bytes) -> bytes:
    wire = b"".join(map(sender.send, (head, h11.Data(data=body), h11.EndOfMessage())))
    receiver.receive_data(wire)
    while type(receiver.next_event()) is not h11.EndOfMessage:
        pass
    return wire


def run(scale: int) -> str:
    client, server = h11.Connection(h11.CLIENT), h11.Connection(h11.SERVER)
    checksum = 0
    for number in range(400 * scale):
        headers = [*HEADERS, ("Content-Length", "5")]
        request = h11.Request(method="POST", target=f"/items/{number}", headers=headers)
        response = h11.Response(status_code=200, headers=[("Content-Type", "text/plain")])
        checksum = zlib.crc32(exchange(client, server, request, b"hello"), checksum)
        checksum = zlib.crc32(exchange(server, client, response, b"stored"), checksum)
        client.start_next_cycle()
        server.start_next_cycle()
    return f"{checksum:08x}"
