#!/usr/bin/env python3
"""Compares our hold'em with PokerKit's, both ways: compare.py [HANDS [CARGO FLAGS]]

PokerKit plays random hands, and our engine must give the same prompts and stacks. Then our engine
plays, and PokerKit must replay each history, move for move, to the same stacks. Both print how
fast they played, which is worth comparing under --release.

PokerKit's rules differ from ours in three ways, which are allowed for:

1. It gives all the odd chips of a split to one winner, and joins pots before it splits them.
2. It goes by other rules on who may raise after an all-in for less than a full raise.
3. It lowers the price of calling to a big blind that is all in for less.
"""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any

from pokerkit import (
    Automation,
    CheckingOrCalling,
    ChipsPushing,
    Folding,
    HandHistory,
    NoLimitTexasHoldem,
    State,
)

Record = dict[str, Any]
BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def slack(state: State) -> int:
    """How far the first departure can move one player's stack."""
    pushes = [push for push in state.operations if isinstance(push, ChipsPushing)]
    winners = max((sum(amount > 0 for amount in push.amounts) for push in pushes), default=0)
    has_side_pots = 0 in state.stacks or len(pushes) > 1 or state.all_in_status
    return state.player_count if winners > 2 or (winners == 2 and has_side_pots) else 0


def play_turn(state: State, rng: random.Random) -> Record | None:
    """Make a random move. A check that is the only move is no turn of ours."""
    assert state.actor_index is not None
    call = state.checking_or_calling_amount
    least = state.min_completion_betting_or_raising_to_amount
    most = state.max_completion_betting_or_raising_to_amount
    turn: Record = {"seat": state.actor_index + 1, "call": call, "min": least, "max": most}
    roll = rng.random()
    if least and most and roll < 0.25:
        amount = rng.choice([least, least, most, rng.randint(least, most)])
        state.complete_bet_or_raise_to(amount)
        return {**turn, "move": "raise", "amount": amount}
    if call and roll > 0.7:
        state.fold()
        return {**turn, "move": "fold"}
    state.check_or_call()
    return {**turn, "move": "call" if call else "check"} if call or least else None


def disputes_raise(state: State, big: int, acted_at: dict[int, int]) -> bool:
    """Whether this turn is a case of the second departure."""
    player, price = state.actor_index, max(state.bets)
    assert player is not None
    reach = [bet + stack for bet, stack in zip(state.bets, state.stacks, strict=True)]
    able = [i for i in state.player_indices if state.statuses[i] and reach[i] > price]
    full_raise = max(big, state.completion_betting_or_raising_amount)
    if player not in able or len(able) < 2 or player not in acted_at:
        return False
    is_short = price - acted_at[player] < full_raise
    return is_short == state.can_complete_bet_or_raise_to()


def random_hand(rng: random.Random) -> Record | None:
    """A hand as PokerKit plays it, unless it meets the second or third departure."""
    count, (small, big) = rng.randint(2, 9), rng.choice([(1, 2), (5, 10), (50, 100)])
    ante = rng.choice([0, 0, small])
    stacks = [rng.randint(1, big * rng.choice([3, 12, 100])) for _ in range(count)]
    if stacks[0 if count == 2 else 1] < ante + big:
        return None
    automations = tuple(set(Automation) - BY_HAND)
    state = NoLimitTexasHoldem.create_state(
        automations, True, ante, (small, big), big, stacks, count
    )
    cards = rng.sample(DECK, 2 * count + 5)
    holes, board = [cards[2 * i : 2 * i + 2] for i in range(count)], cards[-5:]
    for player, hole in enumerate(holes):
        state.deal_hole("".join(hole), player)

    turns: list[Record | None] = []
    acted_at: dict[int, int] = {}
    while state.status:
        if state.actor_index is None:
            dealt = len(state.board_cards)
            state.burn_card("??")
            state.deal_board("".join(board[dealt : max(dealt + 1, 3)]))
            acted_at.clear()
        elif disputes_raise(state, big, acted_at):
            return None
        else:
            player = state.actor_index
            turns.append(play_turn(state, rng))
            acted_at[player] = max(state.bets)
    return {
        "blinds": [small, big],
        "ante": ante,
        "stacks": stacks,
        "holes": holes,
        "board": board,
        "turns": [turn for turn in turns if turn],
        "final": state.stacks,
        "slack": slack(state),
    }


def replay(text: str) -> bool:
    """Check one of our histories. False if it meets the third departure."""
    history = HandHistory.loads(text)
    assert history.blinds_or_straddles and history.finishing_stacks
    if not has_big_blind(history):
        return False
    for state, action in history.state_actions:
        last = state.operations[-1] if state.operations else None
        is_repair = isinstance(last, Folding) or isinstance(last, CheckingOrCalling) and last.amount
        assert action or not is_repair, f"PokerKit had to add a move to\n{text}"
    pairs = zip(state.stacks, history.finishing_stacks, strict=True)
    assert all(abs(a - b) <= slack(state) for a, b in pairs), f"{state.stacks} after\n{text}"
    return True


def has_big_blind(history: HandHistory) -> bool:
    state = history.create_state()
    blinds = state.blinds_or_straddles[:: -1 if state.player_count == 2 else 1]
    return all(state.bets[i] == blind for i, blind in enumerate(blinds) if blind == history.min_bet)


def main() -> None:
    warnings.simplefilter("ignore")  # PokerKit warns of each card that it did not pick itself.
    count, rng = int(sys.argv[1]) if sys.argv[1:] else 3000, random.Random(22)
    hands: list[Record] = []
    seconds = 0.0
    while len(hands) < count:
        start = time.process_time()
        if hand := random_hand(rng):
            hands.append(hand)
            seconds += time.process_time() - start
    print(f"PokerKit played {count / seconds:.0f} hands a second", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        theirs, ours = Path(folder, "hands.jsonl"), Path(folder, "histories.jsonl")
        theirs.write_text("".join(json.dumps(hand) + "\n" for hand in hands))
        files = {"HOLDEM_HANDS": str(theirs), "HOLDEM_HISTORIES": str(ours)}
        test = ["cargo", "test", "--locked", "--lib", *sys.argv[2:], "holdem::tests::recorded"]
        test += ["--", "--ignored", "--nocapture", "--test-threads=1"]
        subprocess.run(test, env={**os.environ, **files}, check=True)
        replayed = sum(replay(json.loads(line)) for line in ours.read_text().splitlines())
    assert replayed > 1000
    print(f"{count} of PokerKit's hands and {replayed} of our histories agree.")


if __name__ == "__main__":
    main()
