"""Decides whether two servers sent the same."""

import json
import re
from collections import Counter
from itertools import zip_longest
from typing import Any

Heard = list[list[str | None]]
Message = dict[str, Any]

# These depend on when a command ran, so only their being null or a number is compared.
TIMES = ("seconds", "time")
CLOCK_IN_TEXT = re.compile(r"\([\d,.]+ seconds\)")


def parse(line: str | None) -> Message:
    if line is None:
        return {"type": "(closed)"}
    if line.startswith("{"):
        message: Message = json.loads(line)
        return message
    return {"type": "(text)", "line": CLOCK_IN_TEXT.sub("(N seconds)", line)}


def kind_of(message: Message) -> str:
    detail = message.get("code") or (message["type"] == "move" and message["move"])
    return f"{message['type']}:{detail}" if detail else str(message["type"])


def is_number(value: object) -> bool:
    return type(value) in (int, float)


class Comparison:
    def __init__(self, allow_additions: bool) -> None:
        self.allow_additions = allow_additions
        # How much of each kind was compared, which shows what the commands reached.
        self.counts: Counter[str] = Counter()
        self.old_types: set[str] = set()

    def count(self, lines: list[str | None]) -> None:
        self.counts.update(kind_of(message) for message in self.messages(lines))

    def messages(self, lines: list[str | None]) -> list[Message]:
        parsed = map(parse, lines)
        return [each for each in parsed if not (self.allow_additions and each["type"] == "(text)")]

    def first_difference(self, old_heard: Heard, new_heard: Heard) -> str | None:
        for client, (old_lines, new_lines) in enumerate(zip(old_heard, new_heard, strict=True)):
            olds, news = self.messages(old_lines), self.messages(new_lines)
            self.old_types.update(message["type"] for message in olds)
            if self.allow_additions:
                news = [message for message in news if not self.is_addition(message, olds)]
            for old, new in zip_longest(olds, news):
                if where := self.differing(old, new, "message"):
                    return (
                        f"client {client}: {where}\n"
                        f"    old: {json.dumps(old, ensure_ascii=False)}\n"
                        f"    new: {json.dumps(new, ensure_ascii=False)}\n"
                        f"    old sent: {' '.join(map(kind_of, olds[:30]))}\n"
                        f"    new sent: {' '.join(map(kind_of, news[:30]))}"
                    )
        return None

    def is_addition(self, message: Message, olds: list[Message]) -> bool:
        if message["type"] == "notice":
            return kind_of(message) not in map(kind_of, olds)
        return message["type"] not in {*self.old_types, "(closed)"}

    def differing(self, old: Any, new: Any, path: str) -> str | None:
        """Names the first part of two JSON values that differs."""
        if isinstance(old, dict) and isinstance(new, dict):
            for name in old if self.allow_additions else old | new:
                if name not in old or name not in new:
                    return f"{path}.{name} is {'missing' if name in old else 'new'}"
                is_time = name in TIMES and is_number(old[name]) and is_number(new[name])
                if is_time or (name == "message" and self.allow_additions):
                    continue
                if where := self.differing(old[name], new[name], f"{path}.{name}"):
                    return where
            return None
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            items = (self.differing(old[at], new[at], f"{path}[{at}]") for at in range(len(old)))
            return next(filter(None, items), None)
        # Python takes True for 1, and JSON does not.
        same = old == new and is_number(old) == is_number(new)
        return None if same else f"{path} differs"
