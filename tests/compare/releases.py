#!/usr/bin/env python3
"""Plays two cardroom programs with the same random commands, and compares all that they send.

    python3 tests/compare/releases.py OLD NEW

Each session starts both under --seed, and ends at its first difference. Keys, times and the
seconds left on a clock are masked. The exit status is 1 if any session differed.
"""

import argparse
import random
import sys
import time
from collections import Counter
from contextlib import ExitStack

from commands import CLIENTS, GAMES, Script, Step
from differences import Comparison
from running import Server

# How long a message that only one server has sent is awaited from the other.
LATE_SECONDS = 0.5
SHOWN_COMMANDS = 8
SHOWN_SESSIONS = 3


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("old", help="the program whose output is taken as right")
    add("new", help="the program to check")
    add("--sessions", type=int, default=40, help="how many to play (default: 40)")
    add("--commands", type=int, default=500, help="how many in each session (default: 500)")
    add("--seed", type=int, default=1, help="of the first session; the next has the next")
    add("--skip", action="append", default=[], metavar="VERB", help="never send this command")
    add(
        "--allow-additions",
        action="store_true",
        help="allow new fields, types and notices, and any wording",
    )
    return parser.parse_args()


def play(args: argparse.Namespace, seed: int, comparison: Comparison) -> str | None:
    """Plays one session, and describes its first difference."""
    script = Script(random.Random(seed), {verb.upper() for verb in args.skip})
    flags = ["--seed", str(seed), "--rules", f"{GAMES[seed % len(GAMES)]} turn=3600 wait=3600"]
    history: list[Step] = []
    with ExitStack() as stack:
        old, new = (stack.enter_context(Server(path, flags)) for path in (args.old, args.new))
        for _ in range(args.commands):
            history.append(script.next_step(len(old.keys)))
            try:
                difference = take_step(history[-1], old, new, comparison)
            except OSError as error:
                difference = f"a server stopped answering: {error!r}"
            if difference:
                latest = "".join(f"    {step}\n" for step in history[-SHOWN_COMMANDS:])
                return f"--seed {seed}, command {len(history)}, after\n{latest}  {difference}"
            for client in range(CLIENTS):
                script.hear(client, old.heard[client])
                comparison.count(old.heard[client])
    return None


def take_step(step: Step, old: Server, new: Server, comparison: Comparison) -> str | None:
    old.take(step)
    new.take(step)
    if not comparison.first_difference(old.heard, new.heard):
        return None
    time.sleep(LATE_SECONDS)
    old.settle()
    new.settle()
    return comparison.first_difference(old.heard, new.heard)


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in sorted(counts.items()))


def main() -> int:
    args = options()
    comparison = Comparison(args.allow_additions)
    played = differed = 0
    while played < args.sessions and differed < SHOWN_SESSIONS:
        if difference := play(args, args.seed + played, comparison):
            print(difference, end="\n\n", flush=True)
            differed += 1
        played += 1
    print(f"Compared: {tally(comparison.counts)}")
    print(f"{differed} of {played} sessions differed.")
    return 1 if differed else 0


if __name__ == "__main__":
    sys.exit(main())
