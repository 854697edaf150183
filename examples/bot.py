#!/usr/bin/env python3
"""A blackjack bot for cardroom. Copy this file, and edit choose().

    python3 bot.py yourname --host ADDRESS --rounds 1000

The first run registers your name, and saves its key in yourname.key. Keep that file: it is
the only way back to your name and your score. protocol.md describes every message.
"""

import argparse
import json
import socket
import sys
from pathlib import Path
from typing import Any

Message = dict[str, Any]


def choose(turn: Message) -> str:
    """Return one of turn["moves"]. A turn looks like this:

    {"cards": ["AH", "6C"], "total": 17, "soft": True, "dealer": "TS",
     "moves": ["hit", "stand", "double", "surrender"]}
    """
    if "decline" in turn["moves"]:  # The dealer offers insurance.
        return "decline"
    if "hit" in turn["moves"] and turn["total"] < 17:
        return "hit"
    return "stand"


class Server:
    def __init__(self, host: str, port: int) -> None:
        self.stream = socket.create_connection((host, port)).makefile("rwb")
        self.unread: list[Message] = []
        self.send("MODE JSON")

    def receive(self) -> Message:
        for line in self.stream:
            if line.startswith(b"{"):  # The greeting is plain text.
                message: Message = json.loads(line)
                return message
        sys.exit("The server closed the connection.")

    def send(self, command: str, allowing: str = "") -> bool:
        """Say whether a command was accepted. Any error but `allowing` ends the bot."""
        self.stream.write(f"{command}\n".encode())
        self.stream.flush()
        while (message := self.receive())["type"] not in ("ok", "error"):
            self.unread.append(message)
        if message["type"] == "error" and message["code"] != allowing:
            sys.exit(f"{command.partition(' ')[0]}: {message['message']}")
        return bool(message["type"] == "ok")

    def wait_for(self, *types: str) -> Message:
        while True:
            message = self.unread.pop(0) if self.unread else self.receive()
            if message["type"] in types:
                return message


def sit_down(server: Server, name: str) -> None:
    """Take a seat as a registered player, in a room of our own."""
    key_file = Path(f"{name}.key")
    key = key_file.read_text("utf-8-sig").strip() if key_file.exists() else ""
    if key and not server.send(f"RESUME {key}", allowing="bad_key"):
        sys.exit(f"This server does not know the key in {key_file}. Move it away to register here.")
    server.send(f"JOIN {name} _{name[-19:]}")  # A room named "war" would play War.
    if not key:
        key_file.touch(mode=0o600)  # First, so that a key is never issued and then lost.
        server.send("REGISTER")
        keys = [message["key"] for message in server.unread if message["type"] == "key"]
        key_file.write_text(keys[-1] + "\n")


def play_round(server: Server, name: str) -> Message:
    """Play one round, and return our score after it."""
    # Without chips, or after a RESUME, a round may be in play already.
    dealt = any(message["type"] in ("turn", "round_end") for message in server.unread)
    if not dealt and not server.send("AGAIN", allowing="no_chips"):
        server.send("REBUY")
        server.send("AGAIN")
    while (message := server.wait_for("turn", "round_end"))["type"] == "turn":
        if message["player"].lower() == name.lower():
            server.send(f"{choose(message)} {message['id']}", allowing="stale_turn")
    scores: list[Message] = message["scores"]
    return next(score for score in scores if score["player"].lower() == name.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description="Play blackjack on a cardroom server.")
    parser.add_argument("name")
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=7000)
    parser.add_argument("--rounds", type=int, default=1000)
    args = parser.parse_args()
    if args.name.split() != [args.name] or args.rounds < 1:
        parser.error("give a name without spaces, and at least 1 round")
    try:
        server = Server(args.host, args.port)
    except OSError as error:
        sys.exit(f"Cannot connect to {args.host}, port {args.port}: {error}")
    sit_down(server, args.name)
    for _ in range(args.rounds):
        score = play_round(server, args.name)
    server.send("QUIT")
    totals = [f"{field} {score[field]}" for field in ("wins", "losses", "chips") if field in score]
    print(f"{args.name} played {args.rounds} rounds. In all: {', '.join(totals)}")
    print("Wins are mostly luck. For the ranking, connect with nc and type TOP skill")


if __name__ == "__main__":
    main()
