"""Random commands, of which most keep the games going and the rest are odd or refused."""

import json
import random
import re
from collections import Counter
from dataclasses import dataclass, field

CLIENTS = 7
GAMES = ["casino", "classic", "simple", "war"]
# In a step, DROP closes the connection, and KEY stands for a key that the server gave out.
DROP = "(drops)"
KEY = "{key}"

NAMES = ["ann", "bob", "cy", "Dee", "eve", "zoë", "李", "ANN", "fay_2", "gus"]
DECK_OPTIONS = ["decks=1", "decks=2", "reshuffle=always", "reshuffle=1", "soft17=hit"]
TABLE_OPTIONS = ["seats=1", "seats=2", "seats=3", "players=2", "ties=dealer", "ties=player"]
PLAIN_OPTIONS = [*DECK_OPTIONS, *TABLE_OPTIONS, "aces=1", "aces=soft", "naturals=no"]
OPTIONS = {
    "casino": DECK_OPTIONS
    + TABLE_OPTIONS
    + ["double=10-11", "das=no", "hands=2", "resplit-aces=yes", "surrender=no", "pays=6:5"]
    + ["min=1", "min=400", "max=1000"],
    "classic": PLAIN_OPTIONS,
    "simple": PLAIN_OPTIONS,
    "war": ["aces=low", "players=1"],
}
MOVES = ["HIT", "STAND", "DOUBLE", "SPLIT", "SURRENDER", "INSURE", "DECLINE", "FLIP", "h", "s", "p"]
BETS = ["BET 10", "BET 15", "bet 25", "BET 333", "BET 500", "BET 500", "BET 1000", "40"]
ROOM_QUESTIONS = ["LOOK", "LOOK", "SCORE", "RULES", "ROOMS", "HINT"]
RECORDS = ["TOP", "TOP wins", "TOP skill", "TOP wins war", "TOP chips casino", "TOP skill classic"]
RECORDS += ["HISTORY", "HISTORY 2", "HISTORY 1000", "HISTORY", "REGISTER", "REGISTER"]
OTHERS = ["DEAL", "DEAL", "REBUY", "YES", "AUTO", "BOT", "BOT", "BOT OFF", "COACH ON", "COACH ON"]
OTHERS += ["COACH OFF", "CUT plum", 'CUT "a\\b"', "IGNORE bob", "IGNORE bob OFF", "HELP", "? split"]
OTHERS += ["SAY good luck", 'SAY <b>"é"</b> \\ 你好', "REGISTER"]
MISTAKES = ["xyzzy", "HTI", "BET", "BET 0", "BET -5", "BET 10.5", "BET 99999999999999999999"]
MISTAKES += ["HIT 0", "STAND 9999", "HIT x", "JOIN dealer", "JOIN a!b", "JOIN " + "n" * 21]
MISTAKES += ["JOIN ann odd casino decks=9", "JOIN ann odd war pays=3:2", "JOIN ann odd colour=red"]
MISTAKES += ["WATCH", "WATCH nowhere", "MODE", "MODE loud", "TOP luck", "HISTORY x", "CUT", "CUT é"]
MISTAKES += ["COACH maybe", "SAY", "HELP xyzzy", "RESUME nonsense", "LOOK " + "x" * 600]

# Past these a connection gets `too_fast`, and when that ends depends on the time.
ALLOWANCES = {"chat": 5, "registration": 3, "guess": 5}


@dataclass(frozen=True)
class Step:
    client: int
    line: str
    key: int = 0  # which of the keys given out so far stands for KEY

    def __str__(self) -> str:
        return f"client {self.client}> {self.line[:100].replace(KEY, f'(key {self.key})')}"


@dataclass
class Connection:
    """What is known of a client since it last connected."""

    is_new: bool = True
    name: str = ""
    has_entered: bool = False
    moves: list[str] = field(default_factory=list)
    used: Counter[str] = field(default_factory=Counter)


def allowance_for(line: str) -> str | None:
    if line.startswith("RESUME") or " vault" in line:
        return "guess"
    return {"SAY": "chat", "REGISTER": "registration"}.get(line.split()[0])


class Script:
    def __init__(self, rng: random.Random, skipped_verbs: set[str]) -> None:
        self.rng = rng
        self.skipped_verbs = skipped_verbs
        self.connections = [Connection() for _ in range(CLIENTS)]
        rooms = ["main", rng.choice(GAMES), f"den {rng.choice(GAMES)}", f"odd {self.odd_rules()}"]
        rooms += ["pit casino", "high casino min=500", f"vault {self.odd_rules()} password=Plum"]
        self.rooms = rng.sample(rooms, rng.randint(2, 5))

    def odd_rules(self) -> str:
        game = self.rng.choice(GAMES)
        chosen = {option.split("=")[0]: option for option in self.rng.choices(OPTIONS[game], k=3)}
        return " ".join([game, *chosen.values()])

    def next_step(self, keys: int) -> Step:
        while True:
            to_move = [number for number, each in enumerate(self.connections) if each.moves]
            anyone = not to_move or self.rng.random() < 0.4
            client = self.rng.randrange(CLIENTS) if anyone else self.rng.choice(to_move)
            connection = self.connections[client]
            line = self.line_for(client, connection)
            if line.split()[0].upper() in self.skipped_verbs or (KEY in line and not keys):
                continue
            if allowance := allowance_for(line):
                connection.used[allowance] += 1
                if connection.used[allowance] > ALLOWANCES[allowance]:
                    continue
            return Step(client, line, max(0, keys - 1 - int(self.rng.expovariate(0.25))))

    def line_for(self, client: int, connection: Connection) -> str:
        rng = self.rng
        if connection.is_new:
            connection.is_new = False
            return ["MODE TEXT", "MODE COLOR"][client] if client < 2 else "MODE JSON"
        if connection.moves and rng.random() < 0.85:
            if rng.random() < 0.1:
                return "HINT"
            moves, connection.moves = connection.moves, []
            splits = [move for move in moves if move.lower().startswith("split")]
            return "AUTO" if rng.random() < 0.15 / len(moves) ** 4 else rng.choice(moves + splits)
        if not connection.has_entered and rng.random() < 0.8:
            connection.has_entered = True
            return f"RESUME {KEY}" if rng.random() < 0.4 else self.join(client)
        kinds = [
            (40, ["AGAIN"]),
            (12, BETS),
            (7, MOVES),
            (8, ROOM_QUESTIONS),
            (7, RECORDS),
            (14, OTHERS),
            (4, MISTAKES),
            (5, [self.join(client)]),
            (1, [self.watch()]),
            (3, [DROP, DROP, DROP, "LEAVE", "QUIT", "NO", f"RESUME {KEY}"]),
        ]
        return rng.choice(rng.choices(kinds, [weight for weight, _ in kinds])[0][1])

    def join(self, client: int) -> str:
        rng = self.rng
        name = self.connections[client].name or NAMES[client]
        name = name if rng.random() < 0.8 else rng.choice(NAMES)
        room = rng.choice(self.rooms)
        if rng.random() < 0.1:
            room = f"{room.split()[0]} {self.odd_rules()}"
        # No clock may run out, or the two servers would race.
        return f"JOIN {name} {room} turn={0 if room.startswith('den') else 3600} wait=3600"

    def watch(self) -> str:
        room = self.rng.choice(self.rooms).split()[0]
        return f"WATCH {room}{self.rng.choice(['', ' password=Plum']) if room == 'vault' else ''}"

    def hear(self, client: int, lines: list[str | None]) -> None:
        connection = self.connections[client]
        for line in lines:
            if line is None:
                self.connections[client] = Connection()
            elif line.startswith("{"):
                message = json.loads(line)
                if message["type"] in ("key", "resume"):
                    connection.name = message["player"]
                elif message.get("code") in ("not_seated", "name_taken", "room_full"):
                    connection.has_entered = False
                elif message.get("code") == "no_chips":
                    connection.moves = ["REBUY"]
                elif message["type"] == "turn" and message["player"] == connection.name:
                    turn = self.rng.choice(["", f" {message['id']}"])
                    connection.moves = [move + turn for move in message["moves"]]
            elif line.startswith("Error") and "JOIN" in line:
                connection.has_entered = False
            elif "Do you want to" in line and "again" not in line:
                connection.moves = re.findall(r'"(\w+)"', line)
