package world

import "github.com/marchlands/marchlands/internal/grid"

// LegalMoves returns where an army can go this turn, as far as its nation
// knows. The result holds until the turn ends or a stance changes.
func (v *View) LegalMoves(a *Army) *grid.Reach { return v.MovesFrom(a.At, a.Type) }

// MovesFrom is LegalMoves for an army of some type that stood on a land sector.
func (v *View) MovesFrom(from Cell, armyType TypeID) *grid.Reach {
	t := &v.Rules.Types[armyType]
	reach, known := v.moves.find(from, t)
	if !known {
		v.search(reach, from, t)
	}
	return reach
}

func (v *View) search(reach *grid.Reach, from Cell, t *ArmyType) {
	ground := v.Ground(from, t.Class)
	ground.Own, ground.Stops = v.Window(v.Own(), from), v.Window(v.stops, from)
	if v.anyClosed {
		ground.Closed = v.Window(v.Closed, from)
	}
	if v.anyPatrol {
		ground.Slowed = v.Window(v.patrolled, from)
	}
	// An army that peace has stranded on closed land may cross it a step a turn.
	v.moves.searcher.Search(v.Grid, reach, from, t.Move, &ground, v.Closed.Has(from))
}

// Ground returns what the land alone says of moving from a sector.
func (b *Board) Ground(from Cell, class Class) grid.Ground {
	rules := &b.Rules.Move
	return grid.Ground{
		Kinds: &b.surroundings[from], Costs: (*[grid.Kinds]int)(rules.Cost[class][Plain:]),
		ForeignCost: rules.ForeignCost, SlowCost: rules.PatrolCost,
	}
}

// moveCache keeps a turn's searches, as like armies in one sector share theirs,
// and an order repeats the search that chose it.
type moveCache struct {
	latest []*cachedMoves // by cell
	pool   []*cachedMoves
	used   int

	searcher grid.Searcher
}

type cachedMoves struct {
	reach   grid.Reach
	class   Class
	move    int
	earlier *cachedMoves // from the same cell
}

func (c *moveCache) reset(b *Board) { c.latest, c.used = grid.Zeroed(c.latest, b.Cells), 0 }

func (c *moveCache) forget() {
	for _, entry := range c.pool[:c.used] {
		c.latest[entry.reach.Start] = nil
	}
	c.used = 0
}

// find returns the search from a sector, or else a place for it.
func (c *moveCache) find(from Cell, t *ArmyType) (reach *grid.Reach, known bool) {
	for entry := c.latest[from]; entry != nil; entry = entry.earlier {
		if entry.class == t.Class && entry.move == t.Move {
			return &entry.reach, true
		}
	}
	if c.used == len(c.pool) {
		c.pool = append(c.pool, new(cachedMoves))
	}
	entry := c.pool[c.used]
	c.used++
	entry.class, entry.move, entry.earlier = t.Class, t.Move, c.latest[from]
	c.latest[from] = entry
	return &entry.reach, false
}
