"""A slow, plain solver in exact fractions. It shares no code with the product.

It has two sources of rules, which share none with each other: `GAMES`, where each game is written
out in Python, and `RuleFile`, which reads a complete rule file.

    game = GAMES["golf"](joker="free")  # or RuleFile(rules.to_toml())
    state = game.state_of({"ones": 3, "twos": 6})  # or game.start
    game.dice.throws((6, 6))  # each hand after holding 66, and in how many ways it comes
    holds((1, 1, 6, 6, 6))  # every distinct hold
    game.moves(state, (1, 1, 6, 6, 6), 1)  # [Move(box, points, payoff, after), ...]
    Solver(game).value(state)  # also .options(state, hand, roll); for endgames only
"""

from tests.plain import bank, ordinary, painted, relatives
from tests.plain.game import Dice, Face, Game, Move, holds
from tests.plain.rule_file import RuleFile
from tests.plain.solver import Solver, average

__all__ = ["GAMES", "Dice", "Face", "Game", "Move", "RuleFile", "Solver", "average", "holds"]

GAMES = {
    "yahtzee": ordinary.Yahtzee,
    "one-roll": ordinary.OneRoll,
    "exponential": ordinary.Exponential,
    "bowling": ordinary.Bowling,
    "alley-catz": ordinary.AlleyCatz,
    "wrestling": ordinary.Wrestling,
    "golf": ordinary.Golf,
    "leftovers": ordinary.Leftovers,
    "leftovers-count": ordinary.LeftoversCount,
    "sequence": ordinary.Sequence,
    "reverse-sequence": ordinary.ReverseSequence,
    "leapfrog": ordinary.Leapfrog,
    "sequence-odds-evens": ordinary.SequenceOddsEvens,
    "odds-and-evens": ordinary.OddsAndEvens,
    "russian-roulette": ordinary.RussianRoulette,
    "russian-roulette-sequence": ordinary.RussianRouletteSequence,
    "kniffel": ordinary.Kniffel,
    "kniffel-championship": ordinary.KniffelChampionship,
    "yacht": relatives.Yacht,
    "generala": relatives.Generala,
    "kismet": relatives.Kismet,
    "forced-yatzy": relatives.ForcedYatzy,
    "yatzy": relatives.Yatzy,
    "yacht-dice": relatives.YachtDice,
    "maxi-yatzy": relatives.MaxiYatzy,
    "yatzy-saved": bank.yatzy_saved,
    "maxi-yatzy-saved": bank.maxi_yatzy_saved,
    "triple": relatives.Triple,
    "painted": painted.Painted,
    "painted-golf": painted.PaintedGolf,
}
