package dumbbot

import (
	"github.com/marchlands/marchlands/internal/grid"
	"github.com/marchlands/marchlands/internal/world"
)

// counts holds a number of armies for each cell. Four share a word, so that a
// row of a window takes three additions and no branch.
type counts []uint64

const (
	lanes    = 4
	laneBits = 64 / lanes
	laneMask = 1<<laneBits - 1
)

func (k *counts) reset(b *world.Board) { *k = grid.Zeroed(*k, b.Cells/lanes) }

func (k counts) at(c world.Cell) int {
	return int(k[uint(c)/lanes] >> (uint(c) % lanes * laneBits) & laneMask)
}

// add adds to one cell's count, which must not fall below 0.
func (k counts) add(c world.Cell, n int) {
	k[uint(c)/lanes] += uint64(n) << (uint(c) % lanes * laneBits)
}

// oneEach has a 1 in the lane of each bit of its index.
var oneEach = func() (table [1 << lanes]uint64) {
	for i := range table {
		for lane := range lanes {
			table[i] |= uint64(i>>lane&1) << (lane * laneBits)
		}
	}
	return table
}()

// addStack counts a stack's armies in every cell that it can reach.
func (k counts) addStack(g *grid.Grid, s stack) {
	// These follow the layout of a grid.Window.
	const rowBits, rowsInLo = 10, 6
	corner := uint(s.at) - grid.Radius*uint(g.Stride+1)
	first, stride := corner/lanes, uint(g.Stride)/lanes
	addRows := func(word uint, rows uint64) {
		for ; rows != 0; word, rows = word+stride, rows>>rowBits {
			row, to := rows%(1<<rowBits)<<(corner%lanes), k[word:word+3]
			to[0] += uint64(s.armies) * oneEach[row%(1<<lanes)]
			to[1] += uint64(s.armies) * oneEach[row>>lanes%(1<<lanes)]
			to[2] += uint64(s.armies) * oneEach[row>>(2*lanes)%(1<<lanes)]
		}
	}
	addRows(first, s.moves.Lo)
	addRows(first+rowsInLo*stride, s.moves.Hi)
}
