package plots

import (
	"cmp"
	"fmt"
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Histogram is counts in bins, stacked by series. Its CSV has the columns series, from, to and count.
type Histogram struct {
	Title, Caption string
	X, Y           Axis
	Edges          []float64 // ascending; bin i runs from Edges[i] to Edges[i+1]
	Series         []Agent   // from the bottom up; for a plain histogram, one with no name
	Count          func(bin, series int) float64
}

// Figure lays the histogram out.
func (h Histogram) Figure() Figure {
	f := Figure{title: h.Title, caption: h.Caption, data: h.table}
	var xs, ys extent
	for bin := range len(h.Edges) - 1 {
		xs.add(&h.Edges[bin], &h.Edges[bin+1])
		ys.add(new(0.0), new(total(h.Count, bin, len(h.Series))))
	}
	if ys.flat() {
		return f.noData()
	}
	if h.Y.Log = false; h.Y.Min == h.Y.Max { // bars stand on the axis
		h.Y.Min, h.Y.Max, h.Y.Whole = 0, 1.05*ys.most, h.Y.Whole || ys.most >= 1 && !h.Y.Percent
	}
	x, y := newScale(h.X, xs, 410, sideBySide), newScale(h.Y, ys, 170, stacked)
	colours := fills(h.Series)
	f.width = y.gutter() + x.length + x.overhang()
	var key legend
	if len(h.Series) > 1 || h.Series[0].Name != "" {
		key = newLegend(namesOf(h.Series), f.width)
	}
	f.height = y.length + axisHeight + key.height
	f.body = func(s sheet) {
		on := s.part(y.gutter(), 0, x.length, y.length)
		y.drawBeside(on, y.gutter())
		for bin := range len(h.Edges) - 1 {
			if finite(&h.Edges[bin]) == nil || finite(&h.Edges[bin+1]) == nil {
				continue
			}
			left, width := x.at(h.Edges[bin]), x.at(h.Edges[bin+1])-x.at(h.Edges[bin])
			seam, below := min(0.4, width/10), 0.0
			for series, colour := range colours {
				if count := amount(h.Count(bin, series)); count > 0 {
					s.fill(colour, box(on.Min.X+left+seam, on.Min.Y+y.at(below), width-2*seam, y.at(below+count)-y.at(below)))
					below += count
				}
			}
		}
		x.drawBelow(on, false)
		key.draw(s, s.swatches(colours))
	}
	return f
}

func (h Histogram) table(write func(...string)) {
	write("series", "from", "to", "count")
	for i, series := range h.Series {
		for bin := range len(h.Edges) - 1 {
			write(csvText(series.Name), csvNumber(&h.Edges[bin]), csvNumber(&h.Edges[bin+1]), csvNumber(new(h.Count(bin, i))))
		}
	}
}

// Shares is a bar for each row, split among parts in proportion to their amounts.
// Its CSV has the columns RowName, PartName, amount and share.
type Shares struct {
	Title, Caption    string
	RowName, PartName string // what rows and parts are, such as "agent" and "rank"
	Label             string // of the axis
	Rows, Parts       []Agent
	Ordered           bool // parts run from dark to light, as for ranks
	Amount            func(row, part int) float64
}

// Figure lays the shares out.
func (sh Shares) Figure() Figure {
	const rowHeight, width vg.Length = 17, 320
	names := newRoster(first(mostRows, sh.Rows))
	f := Figure{
		title:   firstOf(sh.Title, len(names.rows), len(sh.Rows), cmp.Or(sh.RowName, "row")+"s"),
		caption: sh.Caption, data: sh.table,
	}
	if len(sh.Rows)*len(sh.Parts) == 0 {
		return f.noData()
	}
	colours := fills(sh.Parts)
	if sh.Ordered {
		for i := range colours {
			colours[i] = sequential.at(1 - 0.9*float64(i)/float64(max(1, len(colours)-1)))
		}
	}
	x := newScale(Axis{Label: sh.Label, Max: 1, Percent: true}, extent{}, width, sideBySide)
	f.width = names.width + width + x.overhang()
	key := newLegend(namesOf(sh.Parts), f.width)
	height := vg.Length(len(names.rows))*rowHeight + 2
	f.height = height + axisHeight + key.height
	f.body = func(s sheet) {
		names.draw(s, rowHeight)
		on := s.part(names.width, 0, width, height)
		x.drawBelow(on, false)
		for row := range names.rows {
			sum, left := total(sh.Amount, row, len(colours)), vg.Length(0)
			for part, colour := range colours {
				share := amount(sh.Amount(row, part)) / sum
				if !(share > 0) {
					continue
				}
				piece := on.part(left, vg.Length(row)*rowHeight+1.5, x.at(share), rowHeight-3)
				s.fill(colour, piece.Rectangle)
				if label := fmt.Sprintf("%.0f", 100*share); textWidth(label, smallSize)+gap < x.at(share) {
					s.write(style(smallSize, inkOn(colour), text.XCenter), piece.Center().X, piece.Center().Y, label)
				}
				left += x.at(share)
			}
		}
		key.draw(s, s.swatches(colours))
	}
	return f
}

func (sh Shares) table(write func(...string)) {
	write(csvText(cmp.Or(sh.RowName, "row")), csvText(cmp.Or(sh.PartName, "part")), "amount", "share")
	for i, row := range sh.Rows {
		sum := total(sh.Amount, i, len(sh.Parts))
		for j, part := range sh.Parts {
			v := sh.Amount(i, j)
			write(csvText(row.Name), csvText(part.Name), csvNumber(&v), csvNumber(new(amount(v)/sum)))
		}
	}
}

// amount counts whatever cannot be stacked as nothing.
func amount(v float64) float64 {
	if finite(&v) == nil {
		return 0
	}
	return max(v, 0)
}

func total(at func(bar, part int) float64, bar, parts int) (sum float64) {
	for part := range parts {
		sum += amount(at(bar, part))
	}
	return sum
}

// fills colours the parts of a bar, paler each time that a colour comes round again.
func fills(parts []Agent) (colours []color.RGBA) {
	for _, l := range looksOf(parts) {
		colours = append(colours, mix(l.colour, paper, float64(l.shape%4)*0.25))
	}
	return colours
}

func (s sheet) swatches(colours []color.RGBA) func(int, vg.Point) {
	return func(i int, at vg.Point) { s.fill(colours[i], box(at.X-4, at.Y-4, 14, 8)) }
}
