package dumbbot

import (
	"math/bits"

	"github.com/marchlands/marchlands/internal/world"
)

// stamp is the field of one town that has 1 in layer 0, over the rectangle of
// the map that its layers reach.
type stamp struct {
	corner world.Cell
	width  int
	sum    []int
}

// press adds a multiple of the stamp to a field.
func (s *stamp) press(field []int, stride, times int) {
	for at, rest := int(s.corner), s.sum; len(rest) > 0; at, rest = at+stride, rest[s.width:] {
		row := field[at:][:s.width]
		for x, entry := range rest[:s.width] {
			row[x] += times * entry
		}
	}
}

// recipe is all that a stamp depends on but the land.
type recipe struct {
	layers         [maxDepth]int
	depth, divisor int
	fractionBits   uint8
}

// stampsOf returns the stamp of each town of a board.
func stampsOf(b *world.Board, r recipe) []stamp {
	return world.Analysis(b, r, func() ([]stamp, int) {
		side := 2*r.depth - 1
		stamps, room := make([]stamp, len(b.Towns)), make([]int, len(b.Towns)*side*side)
		for town, c := range b.Towns {
			stamps[town] = r.cut(b, c, room[town*side*side:])
		}
		return stamps, 8 * len(room)
	})
}

// A sheet is a square of cells about a town, with a blank rim.
const (
	sheetSide   = 2*maxDepth + 1
	sheetCentre = maxDepth*sheetSide + maxDepth
)

type sheet [sheetSide * sheetSide]int

// cut makes a town's stamp in room. Layer n at a sector is the number of n-step
// walks to it over land, pauses allowed, divided n times by the divisor.
func (r *recipe) cut(b *world.Board, town world.Cell, room []int) stamp {
	x, y := b.XY(town)
	// span gives the offsets within n of the town that are on the map.
	span := func(n int) (left, right, top, bottom int) {
		return -min(n, x), min(n, b.Width-1-x), -min(n, y), min(n, b.Height-1-y)
	}
	var walks, rows, sum sheet
	walks[sheetCentre], sum[sheetCentre] = 1, r.layers[0]<<r.fractionBits
	for n, divided := 1, r.divisor; n < r.depth; n, divided = n+1, divided*r.divisor {
		// A walk's worth, with 64 more bits of fraction, saves a division a cell.
		weight := uint64(r.layers[n]) << r.fractionBits
		whole := weight / uint64(divided)
		fraction, _ := bits.Div64(weight%uint64(divided), 0, uint64(divided))
		left, right, top, bottom := span(n)
		for dy := top; dy <= bottom; dy++ {
			for i := sheetCentre + dy*sheetSide + left; i <= sheetCentre+dy*sheetSide+right; i++ {
				rows[i] = walks[i-1] + walks[i] + walks[i+1]
			}
		}
		for dy := top; dy <= bottom; dy++ {
			i := sheetCentre + dy*sheetSide + left
			for _, terrain := range b.Terrain[b.At(x+left, y+dy) : b.At(x+right, y+dy)+1] {
				if terrain != world.Water {
					walks[i] = rows[i-sheetSide] + rows[i] + rows[i+sheetSide]
					carried, rest := bits.Mul64(uint64(walks[i]), fraction)
					sum[i] += walks[i]*int(whole) + int(carried+rest>>63)
				}
				i++
			}
		}
	}
	left, right, top, bottom := span(r.depth - 1)
	s := stamp{corner: b.At(x+left, y+top), width: right - left + 1, sum: room[:0]}
	for dy := top; dy <= bottom; dy++ {
		s.sum = append(s.sum, sum[sheetCentre+dy*sheetSide+left:][:s.width]...)
	}
	return s
}
