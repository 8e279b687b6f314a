package viewer

import (
	"encoding/binary"
	"slices"

	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/overlay"
	"github.com/marchlands/marchlands/internal/game/world"
)

// choices holds the reach and the reason of each army in a chapter, in the order of
// the frames. They are most of a game's data, so they are stored apart and as
// differences, which compress well. page/chapters.js reads them back.
//
// An army has these varints: its reach as a list, and whether it has a reason. If it
// has, there follow the chosen sector, its options as a list, and their values.
type choices struct {
	numbers  []byte
	wordings []wording
	// wordBytes is the length of all their text.
	wordBytes int
	// latest has, by seat and sector, the value last stored. Most armies see the same one again.
	latest [world.MaxNations][]int
	// These are the sectors of the army in hand.
	reach, options []int
}

// wording is the part of a reason that is not numbers.
type wording struct {
	Rule    string `json:"rule"`
	Measure string `json:"measure,omitempty"`
	Least   bool   `json:"least,omitempty"`
}

// sameAsReach stands for a list of options that is the army's reach.
const sameAsReach = -1

func (c *choices) restart(sectors int) {
	c.numbers, c.wordings, c.wordBytes = c.numbers[:0], []wording{}, 0
	for seat := range c.latest {
		c.latest[seat] = grid.Zeroed(c.latest[seat], sectors)
	}
}

func (c *choices) put(number int) { c.numbers = binary.AppendVarint(c.numbers, int64(number)) }

// putList stores a length, and then each sector less the one before it.
func (c *choices) putList(from int, sectors []int) {
	c.put(len(sectors))
	for _, s := range sectors {
		c.put(s - from)
		from = s
	}
}

// noteChoice stores an army's reach, and its reason if it has one. Reach comes from
// the rules and not from the agent, so a bot's armies have it too.
func (r *recorder) noteChoice(n *world.View, a *world.Army, reason *overlay.Reason) {
	c, at := &r.choices, r.sector(a.At)
	c.reach, c.options = c.reach[:0], c.options[:0]
	for cell := range n.LegalMoves(a).All() {
		c.reach = append(c.reach, r.sector(cell))
	}
	if c.putList(at, c.reach); reason == nil {
		c.put(0)
		return
	}
	c.put(1)
	c.put(r.sector(reason.Chosen) - at)
	c.wordings = append(c.wordings, wording{reason.Rule, reason.Measure, reason.Least})
	c.wordBytes += len(reason.Rule) + len(reason.Measure)
	for _, option := range reason.Options {
		c.options = append(c.options, r.sector(option.At))
	}
	if slices.Equal(c.options, c.reach) {
		c.put(sameAsReach)
	} else {
		c.putList(at, c.options)
	}
	for i, option := range reason.Options {
		latest := &c.latest[n.Seat][c.options[i]]
		c.put(option.Value - *latest)
		*latest = option.Value
	}
}
