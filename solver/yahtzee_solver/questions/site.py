"""Which games a site offers."""

from dataclasses import dataclass, replace

from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.web.files import Files
from yahtzee_solver.web.site import COMMON_GAMES, site_files


@dataclass(frozen=True)
class SiteRequest:
    """The named games, each with the same changes. With no name or change, the common games."""

    games: tuple[str, ...] = ()
    each: GameRequest = GameRequest()

    def files(self) -> Files:
        if self.games or self.each.changes():
            chosen = [replace(self.each, rules=name).load() for name in self.games or ("yahtzee",)]
        else:
            chosen = [load_rules(name, **changes) for name, changes in COMMON_GAMES]
        return site_files([self.each.solver(rules) for rules in chosen])
