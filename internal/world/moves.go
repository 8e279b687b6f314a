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
	rules := &v.Rules.Move
	own := v.Window(v.Own(), from)
	var closed, patrolled, dry grid.Window
	if v.anyClosed {
		closed = v.Window(v.Closed, from)
	}
	if v.anyPatrol {
		patrolled = v.Window(v.patrolled, from)
	}

	var enter grid.EntryCosts
	costs := &rules.Cost[t.Class]
	for i := range Terrains - Plain {
		ground := v.surroundings[from][i]
		dry = dry.Or(ground)
		cost := costs[Plain+i]
		ground = ground.AndNot(closed)
		if slowed := ground.And(patrolled); !slowed.Empty() {
			enter.Add(slowed.And(own), cost+rules.PatrolCost)
			enter.Add(slowed.AndNot(own), cost+rules.PatrolCost+rules.ForeignCost)
			ground = ground.AndNot(slowed)
		}
		enter.Add(ground.And(own), cost)
		enter.Add(ground.AndNot(own), cost+rules.ForeignCost)
	}

	// An army that peace has stranded on closed land may cross it a step a turn.
	if !v.Closed.Has(from) {
		dry = dry.AndNot(closed)
	}
	v.Search(reach, from, t.Move, &enter, v.Window(v.stops, from), dry)
}

// moveCache keeps a turn's searches, as like armies in one sector share theirs,
// and an order repeats the search that chose it.
type moveCache struct {
	latest []*cachedMoves // by cell
	pool   []*cachedMoves
	used   int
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
