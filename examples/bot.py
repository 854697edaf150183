#!/usr/bin/env python3
"""A blackjack bot for cardroom. Copy this file, and edit choose().

In a contest, with the key that your teacher gave you:

    python3 bot.py --host ADDRESS --attempt --key YOUR-KEY

If the contest has finals, that is practice. Add --final for an attempt that counts.

In open play, where the first run registers your name and saves its key in yourname.key:

    python3 bot.py yourname --host ADDRESS --rounds 1000

protocol.md describes every message.
"""

from __future__ import annotations

import argparse
import json
import os
import socket
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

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


# Nothing below this line needs changing.


def answer(turn: Message) -> str:
    """The command that plays this turn as choose() says."""
    hand = f"with {' '.join(turn.get('cards', []))} against {turn.get('dealer')}"
    offered = f"The moves on offer were {turn['moves']}."
    try:
        move = choose(turn)
    except Exception:
        print(f"\nchoose() failed {hand}. {offered}", file=sys.stderr)
        raise
    if str(move).lower() not in turn["moves"]:
        sys.exit(f"\nchoose() returned {move!r} {hand}. {offered}")
    return f"{move} {turn['id']}"


class Server:
    def __init__(self, host: str, port: int) -> None:
        self.address = (host, port)
        self.connect()

    def connect(self) -> None:
        self.socket = socket.create_connection(self.address, timeout=120)
        self.lines = self.socket.makefile("rb")
        self.unread: list[Message] = []
        self.send("MODE JSON")

    def receive(self) -> Message:
        for line in self.lines:
            if line.startswith(b"{") and line.endswith(b"\n"):  # The greeting is plain text.
                message: Message = json.loads(line)
                if message["type"] == "bye" and message["reason"] == "replaced":
                    sys.exit("\nAnother program has connected with your key. Run one at a time.")
                return message
        raise ConnectionError("the server closed the connection")

    def send(self, command: str, allowing: str = "") -> bool:
        """Say whether a command was accepted. Any error but `allowing` ends the bot."""
        self.socket.sendall(f"{command}\n".encode())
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

    def ask(self, command: str) -> dict[str, Message]:
        """Send a command, and return the last message of each type that it brought."""
        self.unread.clear()
        self.send(command)
        return {message["type"]: message for message in self.unread}


def play_attempt(server: Server, key: str, final: bool) -> Message:
    """Play the contest's rounds from the first, and return how they went."""
    news = server.ask("ATTEMPT FINAL" if final else "ATTEMPT")
    before = server.ask("TOP contest")["top"]
    rounds = before["rounds"]
    while "attempt" not in news:
        if "round_end" in news and news["round_end"]["round"] < rounds:
            show_progress(news["round_end"]["round"], rounds)
        command = answer(news["turn"]) if "turn" in news else "AGAIN"
        try:
            news = server.ask(command)
        except OSError:
            news = reconnect(server, key)
            if not news["resume"]["room"]:
                explain_end(server, before)
    show_progress(rounds, rounds)
    return news["attempt"]


def show_progress(played: int, rounds: int) -> None:
    in_place = sys.stderr.isatty()
    if played == rounds or played % max(rounds // (100 if in_place else 10), 1) == 0:
        end = "\r" if in_place and played < rounds else "\n"
        print(f"Round {played} of {rounds}", end=end, file=sys.stderr)


def reconnect(server: Server, key: str) -> dict[str, Message]:
    """Go on with the attempt after a dropped connection."""
    print("\nThe connection dropped. Trying again...", file=sys.stderr)
    for pause in (0.1, 1, 2, 4, 8, 15):
        time.sleep(pause)
        try:
            server.connect()
            return server.ask(f"RESUME {key}")
        except OSError:
            continue
    sys.exit("The server is not answering. Run the bot again when it is back.")


def explain_end(server: Server, before: Message) -> NoReturn:
    """The attempt is no longer open, which is fine if it was finished as the connection dropped."""
    if server.ask("TOP contest")["top"]["attempts"] == before["attempts"]:
        sys.exit("The attempt was lost, as when the server restarts. Run the bot again.")
    print("The attempt was finished and stored. TOP contest shows how you stand.")
    sys.exit()


def show_attempt(server: Server, name: str, result: Message) -> None:
    print(f"{name} finished {result['rounds']} rounds with {result['mistakes']} mistakes.")
    print(f"Cost: {result['cost']:.6f} bets per 100 rounds. Rank: {result['rank'] or 'none yet'}")
    if result["kind"] == "practice":
        print(f"That was practice. Only --final counts, and you have {result['finals_left']} left.")
    elif not result["counts"]:
        print("An earlier attempt was as good or better, and is still your result.")
    if result["kind"] == "final":
        return  # Its mistakes are secret until the deadline.
    mistakes = server.ask("REVIEW")["review"]["mistakes"][:5]
    if mistakes:
        print("The costliest mistakes:")
    for m in mistakes:
        hand = f"{' '.join(m['cards'])} against {m['dealer']}"
        print(f"  {hand}: {m['best']}, not {m['move']} ({m['times']}x, {m['cost']:.3f} bets)")


def resume(server: Server, key: str, advice: str) -> str:
    """Become the player whose key this is, and return their name."""
    if not server.send(f"RESUME {key}", allowing="bad_key"):
        sys.exit(f"This server does not know that key. {advice}")
    return str(next(m["player"] for m in server.unread if m["type"] == "resume"))


def register(server: Server, key_file: Path) -> None:
    key_file.touch(mode=0o600)  # First, so that a key is never issued and then lost.
    server.send("REGISTER")
    keys = [message["key"] for message in server.unread if message["type"] == "key"]
    key_file.write_text(keys[-1] + "\n")


def play_round(server: Server, name: str) -> Message:
    """Play one round of open play, and return our score after it."""
    # Without chips, or after a RESUME, a round may be in play already.
    dealt = any(message["type"] in ("turn", "round_end") for message in server.unread)
    if not dealt and not server.send("AGAIN", allowing="no_chips"):
        server.send("REBUY")
        server.send("AGAIN")
    while (message := server.wait_for("turn", "round_end"))["type"] == "turn":
        if message["player"].lower() == name.lower():
            server.send(answer(message), allowing="stale_turn")
    scores: list[Message] = message["scores"]
    return next(score for score in scores if score["player"].lower() == name.lower())


def play_openly(server: Server, name: str, rounds: int, new_key_file: Path | None) -> None:
    # A turn that RESUME brought may be from a table that we are about to leave.
    server.unread.clear()
    server.send(f"JOIN {name} _{name[-19:]}")  # A room named "war" would play War.
    if new_key_file:
        register(server, new_key_file)
    if not any(message["type"] in ("turn", "round_end") for message in server.unread):
        server.send("LOOK")  # It brings our open turn, if there is one.
    for _ in range(rounds):
        score = play_round(server, name)
    totals = [f"{field} {score[field]}" for field in ("wins", "losses", "chips") if field in score]
    print(f"{name} played {rounds} rounds. In all: {', '.join(totals)}")
    print("Wins are mostly luck. For the ranking, connect with nc and type TOP skill")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Play blackjack on a cardroom server.")
    parser.add_argument("name", nargs="?", help="your name in open play")
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=7000)
    parser.add_argument("--attempt", action="store_true", help="play an attempt at the contest")
    parser.add_argument("--final", action="store_true", help="use up one of your finals")
    parser.add_argument(
        "--key",
        type=str.strip,
        default=os.environ.get("CARDROOM_KEY"),
        help="your key (default: $CARDROOM_KEY, or the one in NAME.key)",
    )
    parser.add_argument("--rounds", type=int, help="how many rounds of open play (default: 1000)")
    args = parser.parse_args()
    args.attempt = args.attempt or args.final
    args.key_file = Path(f"{args.name}.key") if args.name and not args.key else None
    if args.key_file and args.key_file.exists():
        args.key = args.key_file.read_text("utf-8-sig").strip()
    if args.key and args.key.split() != [args.key]:
        parser.error("a key has no spaces, and looks like 4fq7-zk0m-8w2c-x9hd")
    if args.attempt and not args.key:
        parser.error("--attempt needs --key, with the key that your teacher gave you")
    if args.attempt and args.rounds is not None:
        parser.error("the contest sets the rounds of an attempt, so leave out --rounds")
    if not args.key and (args.name or "").split() != [args.name]:
        parser.error("give --attempt and --key, or for open play, a name without spaces")
    if args.rounds is not None and args.rounds < 1:
        parser.error("give at least 1 round")
    return args


def play(args: argparse.Namespace) -> None:
    try:
        server = Server(args.host, args.port)
    except OSError as error:
        sys.exit(f"Cannot connect to {args.host}, port {args.port}: {error}")
    name = args.name
    if args.key and args.key_file:
        name = resume(server, args.key, f"Move {args.key_file} away to register here.")
    elif args.key:
        name = resume(server, args.key, "Check it and --host, or ask your teacher for a new one.")
    if args.attempt:
        show_attempt(server, name, play_attempt(server, args.key, args.final))
    else:
        play_openly(server, name, args.rounds or 1000, None if args.key else args.key_file)
        if not args.key_file:
            print("This was open play. To enter a contest, add --attempt")
    server.send("QUIT")


def main() -> None:
    args = parse_arguments()
    try:
        play(args)
    except (ConnectionError, socket.timeout) as error:  # noqa: UP041 (for Python 3.9)
        sys.exit(f"Lost the server: {error}")


if __name__ == "__main__":
    main()
