"""Deal and rank poker hands, with named tuples and enums."""

import random
from collections import Counter
from enum import Enum, IntEnum, auto
from typing import NamedTuple


class Suit(Enum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"


class Category(IntEnum):
    HIGH_CARD = auto()
    PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()


class Action(Enum):
    FOLD = 0
    CALL = 1
    RAISE = 3


class Card(NamedTuple):
    rank: int
    suit: Suit


class Score(NamedTuple):
    category: Category
    ranks: tuple[int, ...]


class Seat(NamedTuple):
    number: int
    score: Score
    action: Action


def categorise(shape: list[int], straight: bool, flush: bool) -> Category:
    if straight and flush:
        return Category.STRAIGHT_FLUSH
    if shape[0] == 4:
        return Category.FOUR_OF_A_KIND
    if shape == [3, 2]:
        return Category.FULL_HOUSE
    if flush:
        return Category.FLUSH
    if straight:
        return Category.STRAIGHT
    if shape[0] == 3:
        return Category.THREE_OF_A_KIND
    if shape == [2, 2, 1]:
        return Category.TWO_PAIR
    return Category.PAIR if shape[0] == 2 else Category.HIGH_CARD


def evaluate(hand: list[Card]) -> Score:
    counts: dict[int, int] = {}
    for card in hand:
        counts[card.rank] = counts.get(card.rank, 0) + 1
    groups = sorted(((count, rank) for rank, count in counts.items()), reverse=True)
    ranks = tuple(rank for _, rank in groups)
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = all(card.suit is hand[0].suit for card in hand)
    return Score(categorise([count for count, _ in groups], straight, flush), ranks)


def decide(score: Score) -> Action:
    if score.category >= Category.TWO_PAIR:
        return Action.RAISE
    if score.category == Category.PAIR or score.ranks[0] == 14:
        return Action.CALL
    return Action.FOLD


def run(scale: int) -> str:
    rng = random.Random(52)
    deck = [Card(rank, suit) for suit in Suit for rank in range(2, 15)]
    chips = [0] * 10
    winning: Counter[Category] = Counter()
    for _ in range(1500 * scale):
        rng.shuffle(deck)
        seats = []
        for number in range(len(chips)):
            score = evaluate(deck[5 * number : 5 * number + 5])
            seats.append(Seat(number, score, decide(score)))
        playing = [seat for seat in seats if seat.action is not Action.FOLD]
        if not playing:
            continue
        winner = max(playing, key=lambda seat: seat.score)
        for number, _score, action in playing:
            chips[number] -= action.value
            chips[winner.number] += action.value
        winning[winner.score.category] += 1
    tally = ",".join(f"{category.name}={count}" for category, count in winning.most_common(3))
    return f"{tally} {max(chips)} {min(chips)}"
