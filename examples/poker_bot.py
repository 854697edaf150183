#!/usr/bin/env python3
"""A no-limit hold'em bot for cardroom. Copy this file, and edit choose().

To practise against the house player, at a table of your own:

    python3 poker_bot.py yourname --host ADDRESS --hands 1000

To sit down with others instead, add --room and its name. To enter your class's league:

    python3 poker_bot.py --host ADDRESS --league --key YOUR-KEY

protocol.md describes every message.
"""

from __future__ import annotations

import argparse
import json
import os
import secrets
import socket
import statistics
import sys
import time
from collections import deque
from typing import Any

Message = dict[str, Any]


def choose(cards: list[str], turn: Message, events: list[Message]) -> str:
    """Return "fold", "check", "call", "allin", or "raise" and a total, as in "raise 60".

    cards is your own two, such as ["AH", "TC"]. events is all that has happened in this hand.
    A turn looks like this, where min and max are None if you may not raise:

    {"street": "flop", "board": ["2D", "TS", "8D"], "pot": 90, "call": 30, "min": 60, "max": 970,
     "chips": 970, "opponents": 1, "moves": ["fold", "call", "raise"]}
    """
    mine, board = [card[0] for card in cards], [card[0] for card in turn["board"]]
    has_pair = mine[0] == mine[1] or any(rank in board for rank in mine)
    if has_pair and "raise" in turn["moves"] and turn["call"] == 0:
        return f"raise {turn['min']}"
    if "check" in turn["moves"]:
        return "check"
    return "call" if has_pair or turn["call"] <= turn["pot"] / 3 else "fold"


# Nothing below this line needs changing.


class Table:
    """A connection to the server, and the hand in play on it."""

    def __init__(self, host: str, port: int) -> None:
        self.socket = socket.create_connection((host, port))
        self.lines = self.socket.makefile("rb")
        self.unread: deque[Message] = deque()
        self.name = ""
        self.cards: list[str] = []
        self.events: list[Message] = []
        self.send("MODE JSON")

    def receive(self) -> Message:
        for line in self.lines:
            if line.startswith(b"{") and line.endswith(b"\n"):  # The greeting is plain text.
                message: Message = json.loads(line)
                if message["type"] in ("key", "resume"):
                    self.name = message["player"]
                elif message["type"] == "bye" and message["reason"] == "replaced":
                    sys.exit("Another program has connected with your key. Run one at a time.")
                return message
        raise ConnectionError("the server closed the connection")

    def attempt(self, command: str) -> Message | None:
        """Send a command, and return the error if it is refused."""
        self.socket.sendall(f"{command}\n".encode())
        while (reply := self.receive())["type"] not in ("ok", "error"):
            self.unread.append(reply)
        return reply if reply["type"] == "error" else None

    def send(self, command: str) -> None:
        if error := self.attempt(command):
            sys.exit(f"{command.partition(' ')[0]}: {error['message']}")

    def play_until(self, *types: str) -> Message:
        """Answer our turns, until a message of one of these types comes."""
        while True:
            message = self.unread.popleft() if self.unread else self.receive()
            if message["type"] == "round":
                self.cards, self.events = [], []
            self.events.append(message)
            if message["type"] == "dealt":
                self.cards = message["cards"]
            elif message["type"] == "turn" and message["player"] == self.name:
                self.answer(message)
            if message["type"] in types:
                return message

    def answer(self, turn: Message) -> None:
        move = choose(self.cards, turn, self.events)
        error = self.attempt(f"{move} {turn['id']}")
        if error and error["code"] != "stale_turn":  # The clock has moved for us.
            sys.exit(f"choose() returned {move!r} with {' '.join(self.cards)}: {error['message']}")


def play_hands(table: Table, count: int) -> list[float]:
    """Play so many hands, and return the big blinds won in each."""
    won: list[float] = []
    while len(won) < count:
        table.attempt("AGAIN")
        table.play_until("round_end")
        start = next((event for event in table.events if event["type"] == "round"), None)
        for event in table.events:
            if start and event["type"] == "result" and event["player"] == table.name:
                won.append(event["net"] / start["blinds"][1])
                if event["chips"] == 0 and table.attempt("REBUY"):
                    return won
    return won


def report(name: str, won: list[float]) -> None:
    print(f"{name} played {len(won)} hands.")
    if len(won) > 1:
        mean, error = statistics.mean(won), statistics.stdev(won) / len(won) ** 0.5
        print(f"Big blinds won per 100 hands: {100 * mean:+.0f}, give or take {200 * error:.0f}")


def play_league(table: Table, key: str) -> Message:
    """Enter the league, or go on where the last connection was, and return how it ended."""
    table.send(f"RESUME {key}")
    table.send("ATTEMPT")
    while (message := table.play_until("notice", "league"))["type"] == "notice":
        if message["code"] == "idle":
            table.send("PING")
        else:
            print(message["message"], file=sys.stderr)
    return message


def stay_in_league(host: str, port: int, key: str) -> Message:
    """Connect again for as long as it takes, since a league goes on after its server restarts."""
    table = Table(host, port)
    while True:
        try:
            return play_league(table, key)
        except OSError:
            print("The connection dropped. Trying again...", file=sys.stderr)
        while True:
            try:
                table = Table(host, port)
                break
            except OSError:
                time.sleep(1)


def report_league(result: Message) -> None:
    def score(figures: Message) -> str:
        return f"{figures['score']:+.0f} +/- {figures['error']:.0f}"

    print(f"Rank: {result['rank']}. Points: {result['points']}. Score: {score(result)}")
    print("Points, and big blinds won per 100 hands with luck taken out:")
    for match in result["matches"]:
        print(f"  {match['points']} {score(match):>14}  against {match['opponent']}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Play hold'em on a cardroom server.")
    parser.add_argument("name", nargs="?", help="your name at the table")
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=7000)
    parser.add_argument("--hands", type=int, default=1000, help="how many to play (default: 1000)")
    parser.add_argument("--room", help='a room to join, as in den or "den password=plum"')
    parser.add_argument("--league", action="store_true", help="enter the server's league")
    parser.add_argument(
        "--key",
        type=str.strip,
        default=os.environ.get("CARDROOM_KEY"),
        help="the key that your teacher gave you (default: $CARDROOM_KEY)",
    )
    args = parser.parse_args()
    if args.league and (args.key or "").split() != [args.key]:
        parser.error("--league needs --key, with a key such as 4fq7-zk0m-8w2c-x9hd")
    if not args.league and (args.name or "").split() != [args.name]:
        parser.error("give a name without spaces, or --league and --key")
    return args


def main() -> None:
    args = parse_arguments()
    try:
        if args.league:
            report_league(stay_in_league(args.host, args.port, args.key))
            return
        table = Table(args.host, args.port)
        room, _, options = (args.room or f"practice-{secrets.token_hex(4)}").partition(" ")
        table.send(f"JOIN {args.name} {room} holdem {options}")
        if not args.room:
            table.send("BOT")
        report(table.name, play_hands(table, args.hands))
        table.send("QUIT")
    except OSError as error:
        sys.exit(f"No connection to {args.host}, port {args.port}: {error}")


if __name__ == "__main__":
    main()
