"""A bot that gives each order that the client has, and checks the fields that it declares."""

from __future__ import annotations

from collections.abc import Mapping

from marchlands import Army, Bot, Goods, Home, Nation, Refusal, SeenArmy, Turn, serve


def expect(kind: type, *records: Mapping[str, object]) -> None:
    for record in records:
        assert record.keys() == kind.__annotations__.keys(), (kind, record)


class EveryOrder(Bot):
    def turn(self, turn: Turn) -> None:
        print("this must not reach the host as a reply")
        expect(Home, turn.home)
        expect(Goods, turn.home["stock"], turn.home["income"])
        expect(Nation, *turn.nations)
        expect(Army, *turn.armies)
        expect(SeenArmy, *turn.seen)
        expect(Refusal, *turn.refused)
        if turn.number == 2:
            assert [r["order"] for r in turn.refused] == ["summon"], turn.refused
        if turn.number > 1:
            return
        capital = turn.home["capital"]
        farm = self.game.land.neighbours(capital)[0]
        turn.tax(10)
        turn.research_tech(1, 1)
        turn.research_magic(1, 1)
        turn.designate(farm, "none")
        turn.initiate_mage()
        turn.stance(1 - self.game.seat, "hostile")
        army = turn.draft(capital, "spears", 40)
        turn.merge(turn.split(army, 20), army)
        for move in turn.march, turn.occupy, turn.patrol, turn.support:
            move(army, farm)
        turn.hold(army)
        turn.disband(army)
        turn.summon("dragon")


serve(EveryOrder)
