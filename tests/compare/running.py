"""One cardroom process and its clients, moved on a step at a time."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self

from commands import CLIENTS, DROP, KEY, Step

KEY_PATTERN = re.compile(r"\b[0-9a-z]{4}(?:-[0-9a-z]{4}){3}\b")
PATIENCE_SECONDS = 60


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.reader = self.socket.makefile("rb")

    def send(self, line: str) -> None:
        self.socket.sendall(f"{line}\n".encode())

    def line(self) -> str | None:
        """The next line, with anything but its CRLF, or None once the server has closed."""
        return self.reader.readline().decode().removesuffix("\r\n") if self.reader.peek(1) else None

    def close(self) -> None:
        self.reader.close()
        self.socket.close()


class Server:
    def __init__(self, program: str, flags: list[str]) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.process = subprocess.Popen(
            [Path(program).resolve(), "--port", "0", *flags],
            cwd=self.folder.name,
            env={name: value for name, value in os.environ.items() if "CARDROOM_" not in name},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.clients: dict[int, Client] = {}
        # Every key given out so far, in order. They differ from one server to the other.
        self.keys: list[str] = []
        # What each client has read since the latest step. None marks its connection's end.
        self.heard: list[list[str | None]] = []

    def __enter__(self) -> Self:
        assert self.process.stdout
        if not (ready := self.process.stdout.readline()):
            sys.exit(f"{self.process.args!r} did not start")
        self.port = int(ready.rsplit(":", 1)[1])
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()
        for client in self.clients.values():
            client.close()
        self.folder.cleanup()

    def take(self, step: Step) -> None:
        self.heard = [[] for _ in range(CLIENTS)]
        if step.client not in self.clients:
            self.clients[step.client] = Client(self.port)
        client = self.clients[step.client]
        if step.line == DROP:
            client.socket.shutdown(socket.SHUT_WR)
        else:
            key = self.keys[step.key] if step.key < len(self.keys) else "missing"
            client.send(f"{step.line.replace(KEY, key)}\nPING")
        self.read_to_ping(step.client)
        self.settle()

    def settle(self) -> None:
        """Reads until nobody hears anything new, which lets a War on AUTO play itself out."""
        before = None
        while before != (before := sum(map(len, self.heard))):
            for number in sorted(self.clients):
                self.clients[number].send("PING")
                self.read_to_ping(number)

    def read_to_ping(self, number: int) -> None:
        """Text mode has no `ok`, so in every mode the reply to a PING marks the end."""
        client = self.clients[number]
        while (line := client.line()) is not None:
            if line.startswith('{"type":"ping"'):
                continue
            if line.startswith('{"type":"ok","command":"ping"') or "Still here." in line:
                return
            self.keys += [key for key in KEY_PATTERN.findall(line) if key not in self.keys]
            self.heard[number].append(KEY_PATTERN.sub("KEY", line))
        self.heard[number].append(None)
        self.clients.pop(number).close()
