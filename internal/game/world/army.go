package world

import "github.com/marchlands/marchlands/internal/game/grid"

// ArmyID names one of a nation's armies. They count up from 1 in each nation.
type ArmyID int32

// Order is what an army does in a turn.
type Order uint8

// The orders. An army that gets none holds.
const (
	NoOrder Order = iota
	Hold
	March
	Occupy
	Patrol
	Support
)

// OrderNames names the orders in order.
var OrderNames = []string{"none", "hold", "march", "occupy", "patrol", "support"}

func (o Order) String() string { return OrderNames[o] }

// IsMove reports whether the order is one of the three kinds of move.
func (o Order) IsMove() bool { return o >= March && o <= Patrol }

// Army is one of a nation's own armies. In this order its fields fill one cache line.
type Army struct {
	Men, Rations, Munitions int

	ID   ArmyID
	At   Cell
	Type TypeID
	// Patrolling is set if it patrolled last turn, and so slows enemies in this one.
	Patrolling bool
	// Linked is set if supply last reached it from a town.
	Linked bool

	// The rest lasts for one turn.

	Order        Order
	From, Target Cell
	// Path is the way to Target from From; after movement, the part travelled.
	Path grid.Path
	// Joined is set once men from another sector have merged into it. It cannot
	// then merge into a third, or men could cross the map in a turn.
	Joined bool
	Beaten bool
}

// Sighting is another nation's army, as seen. It has no ID, which would tell how
// many armies that nation has raised.
type Sighting struct {
	Seat       int
	At         Cell
	Type       TypeID
	Patrolling bool
	Men        int
}
