package mapgen

import "math"

// point is a position in units of a sector's width.
type point struct{ x, y int }

// passes divides the map into valleys, each the land nearest to a random
// centre. A ridge runs along each border, with a gap on the line between the
// two centres.
func passes(d *draft, l *landscape) field {
	valleys := d.drawValleys(l.scale)
	height := d.noise(l.scale/2, 50)
	bendX, bendY := d.noise(l.scale, 40), d.noise(l.scale, 40)
	bend := func(rank int32) int { return int(rank) * valleys.size / (6 * ranks) }
	for _, c := range d.sectors {
		if d.original(c) != c {
			continue
		}
		x, y := d.XY(c)
		toRidge, toPass := valleys.locate(point{x*unit + bend(bendX[c]), y*unit + bend(bendY[c])})
		// Ridges tower over the noise, which is left to place the lakes.
		const halfWidth = 5 * unit / 2
		h := height[c]
		if toRidge < halfWidth {
			h = ranks/3 + h/2
			if 2*toPass > l.gap*unit {
				h += int32(4 * ranks * (halfWidth - toRidge) / halfWidth)
			}
		}
		paint(d.frame, height, c, h)
	}
	return height
}

// valleys has one centre in each square of a lattice that overhangs the map.
type valleys struct {
	size, columns int
	offset        point
	centres       []point
}

func (d *draft) drawValleys(scale int) *valleys {
	const overhang = 5
	size := scale * unit
	v := &valleys{size: size, columns: d.Width/scale + overhang}
	v.offset = point{size + d.random.Intn(size), size + d.random.Intn(size)}
	v.centres = make([]point, v.columns*(d.Height/scale+overhang))
	for i := range v.centres {
		v.centres[i] = point{
			i%v.columns*size + d.random.Between(size/8, size*7/8),
			i/v.columns*size + d.random.Between(size/8, size*7/8),
		}
	}
	return v
}

// locate returns how far p is from the border between its two nearest centres,
// and how far from the line that joins them.
func (v *valleys) locate(p point) (toRidge, toPass int) {
	p = point{p.x + v.offset.x, p.y + v.offset.y}
	var a, b point
	toA, toB := math.MaxInt, math.MaxInt
	corner := (p.y/v.size-1)*v.columns + p.x/v.size - 1
	for row := range 3 {
		for _, centre := range v.centres[corner+row*v.columns:][:3] {
			q := point{centre.x - p.x, centre.y - p.y}
			if squared := q.x*q.x + q.y*q.y; squared < toA {
				a, toA, b, toB = q, squared, a, toA
			} else if squared < toB {
				b, toB = q, squared
			}
		}
	}
	dx, dy := abs(a.x-b.x), abs(a.y-b.y)
	apart := max(dx, dy) + min(dx, dy)*3/8 // within 7% of the straight line
	return (toB - toA) / (2 * apart), abs(a.x*b.y-a.y*b.x) / apart
}
