"""An example bot: it takes the land around it, and towns once an army is big enough."""

from __future__ import annotations

from marchlands import Army, Bot, Sector, Turn, serve

SETTLERS = 100  # the fewest men who can take land
STORMERS = 400


class Settler(Bot):
    def turn(self, turn: Turn) -> None:
        self.draft(turn)
        taken: set[Sector] = set()
        for army in turn.armies:
            to = max(army["moves"], key=lambda at: self.worth(army, at, taken))
            taken.add(to)
            turn.occupy(army["id"], to)

    def draft(self, turn: Turn) -> None:
        """Raises one army a turn, until params.armies are in the field."""
        rules, capital, stock = self.game.rules, turn.home["capital"], turn.home["stock"]
        if (
            len(turn.armies) < self.game.params["armies"]
            and self.game.land.people[capital.y][capital.x] >= 4 * STORMERS
            and stock["money"] >= STORMERS * rules["army.spears.money"] + turn.home["upkeep"]
            and stock["metal"] >= STORMERS * rules["army.spears.metal"]
        ):
            turn.draft(capital, "spears", STORMERS)

    def worth(self, army: Army, at: Sector, taken: set[Sector]) -> float:
        land = self.game.land
        if at in taken or land.militia[at.y][at.x] > army["men"] * 2 // 3:
            return float("-inf")
        worth = self.game.random.random()
        if army["men"] >= SETTLERS and land.owner[at.y][at.x] == -1:
            worth += 3 + at.distance(army["at"]) + 50 * (at in land.towns)
        if army["men"] > STORMERS // 2:
            free = (town for town in land.towns if land.owner[town.y][town.x] == -1)
            worth -= 5 * min((at.distance(town) for town in free), default=0)
        return worth


if __name__ == "__main__":
    serve(Settler)
