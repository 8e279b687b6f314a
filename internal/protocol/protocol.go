// Package protocol is both ends of the conversation with an external bot, which
// docs/protocol.md describes. A turn takes some tens of microseconds to play,
// far less than reflection would take to encode it, so the messages of a turn
// are written and read by hand.
package protocol

import (
	"github.com/marchlands/marchlands/internal/world"
	"github.com/marchlands/marchlands/sim"
)

const (
	// Version changes only if a bot written for the last one could no longer play.
	Version = 1
	// MaxOrders is the most orders in a reply.
	MaxOrders = 10_000
)

// The slots that a bot can take.
const (
	Economy   = "economy"
	Diplomacy = "diplomacy"
	Recruit   = "recruit"
	Tactics   = "tactics"
	Logistics = "logistics"
)

func open(v *sim.View) *world.View { return (*world.Sealed[world.View])(v).Open() }

var typeNames = func() (names []string) {
	for t := range world.ArmyTypes {
		names = append(names, t.String())
	}
	return names
}()
