package plots

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A matrix is a HeatPanel laid out.
type matrix struct {
	HeatPanel
	bar   colourBar
	marks []string
	names roster
	heads []string

	cell, size           vg.Point
	left, head, overhang vg.Length // room around the cells
	headsHeight          vg.Length
	slanted              bool // heads
	values, intervals    bool // are printed
}

func newMatrix(p HeatPanel, bar colourBar, marks []string, panels int) matrix {
	m := matrix{HeatPanel: p, bar: bar, marks: marks, names: newRoster(p.Rows)}
	m.sizeCells(panels)
	m.size = vg.Point{X: vg.Length(len(p.Columns)) * m.cell.X, Y: vg.Length(len(p.Rows)) * m.cell.Y}
	m.nameColumns()
	m.left, m.head = m.names.width, m.headsHeight
	if p.RowName != "" {
		m.left += lineHeight + gap/2
	}
	if p.ColumnName != "" {
		m.head += lineHeight
	}
	if p.Title != "" {
		m.head += headHeight
	}
	return m
}

// sizeCells makes room for as much text as the page allows.
func (m *matrix) sizeCells(panels int) {
	var value, interval vg.Length
	for row := range m.Rows {
		for column := range m.Columns {
			v, i := m.text(m.At(row, column))
			value, interval = max(value, textWidth(v, smallSize)), max(interval, textWidth(i, smallSize-1))
		}
	}
	across, down := vg.Length(len(m.Columns)), vg.Length(len(m.Rows))
	room, plain := vg.Length(760), vg.Length(420)
	if panels > 1 {
		room, plain = 260, 160
	}
	switch {
	case interval > 0 && max(across, down) <= 8 && panels == 1:
		m.cell, m.values, m.intervals = vg.Point{X: max(50, interval+gap, 1.25*value+gap), Y: 28}, true, true
	case across*(value+4) <= room && down <= mostRows:
		m.cell, m.values = vg.Point{X: max(value+4, min(44, plain/across)), Y: 20}, true
		if down > 16 {
			m.cell.Y = 15
		}
	default:
		m.cell = vg.Point{X: min(44, plain/across), Y: min(20, plain/down)}
	}
	if m.names.numbered {
		m.cell.Y = max(m.cell.Y, 12) // every agent is named
	}
}

// nameColumns sets the heads level if they fit, numbers them if they are the rows again, and otherwise slants them.
func (m *matrix) nameColumns() {
	m.heads, m.headsHeight = shorten(namesOf(m.Columns), smallSize, 130), 15
	width := widest(m.heads, smallSize)
	switch {
	case width <= m.cell.X-3 || width < 26 && !m.values:
	case m.names.numbered && slices.Equal(m.Rows, m.Columns):
		for i := range m.heads {
			m.heads[i] = strconv.Itoa(i + 1)
		}
	default:
		m.slanted, m.headsHeight = true, width/math.Sqrt2+2*gap
		for i, head := range m.heads {
			m.overhang = max(m.overhang, (vg.Length(i)+0.5)*m.cell.X+textWidth(head, smallSize)/math.Sqrt2-m.size.X)
		}
	}
}

// text is what a cell can print. The interval is rounded outwards, so that it never looks narrower than it is.
func (m matrix) text(c Cell) (value, interval string) {
	e := c.finite()
	if c.Text != "" || e.Value == nil {
		return fit(c.Text, smallSize, 80), ""
	}
	factor, decimals := 1.0, 0
	if m.bar.Percent {
		factor = 100
	}
	if span := factor * (m.bar.scale.to - m.bar.scale.from); c.Shade == nil {
		decimals = max(0, int(math.Ceil(1-math.Log10(span))))
	} else if *e.Value != 0 { // the scale says nothing of this value's size
		decimals = min(3, max(0, 1-int(math.Floor(math.Log10(factor*math.Abs(*e.Value))))))
	}
	write := func(v float64, round func(float64) float64) string {
		if decimals > 6 || math.Abs(v) >= 1e7 {
			return number(factor*v, 3)
		}
		units := round(math.Round(factor*v*math.Pow10(decimals)*1e6) / 1e6)
		return strings.Replace(strconv.FormatFloat(units/math.Pow10(decimals)+0, 'f', decimals, 64), "-", "−", 1)
	}
	switch {
	case e.Low != nil && e.High != nil && *e.Low < 0:
		interval = write(*e.Low, math.Floor) + " to " + write(*e.High, math.Ceil)
	case e.Low != nil && e.High != nil:
		interval = write(*e.Low, math.Floor) + "–" + write(*e.High, math.Ceil)
	case e.Low != nil:
		interval = "≥ " + write(*e.Low, math.Floor)
	case e.High != nil:
		interval = "≤ " + write(*e.High, math.Ceil)
	}
	return write(*e.Value, math.Round), interval
}

// draw fills the sheet with the cells, and writes their names around it.
func (m matrix) draw(s sheet) {
	m.names.draw(s.part(-m.names.width, 0, m.names.width, m.size.Y), m.cell.Y)
	s.writeUp(s.Min.X-m.left+textSize/2, s.Center().Y, fit(m.RowName, textSize, m.size.Y+2*lineHeight))
	sty, need := style(smallSize, ink, text.XCenter), widest(m.heads, smallSize)+3
	if m.slanted {
		sty.XAlign, sty.Rotation, need = text.XLeft, math.Pi/4, smallSize*math.Sqrt2
	}
	for j := 0; j < len(m.heads); j += every(need, m.cell.X) {
		s.write(sty, s.Min.X+(vg.Length(j)+0.5)*m.cell.X, s.Max.Y+gap, m.heads[j])
	}
	room := m.size.X + 2*min(m.left, margin)
	s.write(style(textSize, ink, text.XCenter), s.Center().X, s.Max.Y+m.headsHeight+lineHeight/2, fit(m.ColumnName, textSize, room))
	s.write(style(textSize, ink, text.XLeft), s.Min.X-m.left, s.Max.Y+m.head-textSize/2, fit(m.Title, textSize, m.left+m.size.X))

	// A pass for each layer keeps outlines on top, and like shapes together in the file.
	for _, layer := range []func(sheet, Cell, color.RGBA){m.fillCell, m.writeCell, m.markCell} {
		for row := range m.Rows {
			for column := range m.Columns {
				c, ground := m.At(row, column), paper
				if c.shade() != nil {
					ground = m.bar.colour(*c.shade())
				}
				layer(s.part(vg.Length(column)*m.cell.X, vg.Length(row)*m.cell.Y, m.cell.X, m.cell.Y), c, ground)
			}
		}
	}
}

func (m matrix) fillCell(s sheet, _ Cell, ground color.RGBA) {
	seam := vg.Length(-0.2) // small cells overlap, so that no seam shows
	if min(m.cell.X, m.cell.Y) >= 10 {
		seam = 0.5
	}
	if ground != paper {
		s.fill(ground, draw.Crop(s.Canvas, seam, -seam, seam, -seam).Rectangle)
	}
}

func (m matrix) writeCell(s sheet, c Cell, ground color.RGBA) {
	if !m.values {
		return
	}
	value, interval := m.text(c)
	switch at := s.Center(); {
	case value == "":
		s.write(style(smallSize, muted, text.XCenter), at.X, at.Y, "–")
	case m.intervals && interval != "":
		s.write(style(textSize+1, inkOn(ground), text.XCenter), at.X, at.Y+4.5, value)
		s.write(style(smallSize-1, inkOn(ground), text.XCenter), at.X, at.Y-6.5, interval)
	default:
		s.write(style(smallSize, inkOn(ground), text.XCenter), at.X, at.Y, value)
	}
}

func (m matrix) markCell(s sheet, c Cell, _ color.RGBA) {
	if c.Mark != "" {
		s.outline(slices.Index(m.marks, c.Mark), s.Rectangle)
	}
}

// outline draws the nth kind of mark, edged in white so that it shows on any colour.
func (s sheet) outline(n int, area vg.Rectangle) {
	for _, pen := range []draw.LineStyle{{Color: paper, Width: 2.6}, look{ink, n}.line()} {
		s.SetLineStyle(pen)
		s.Stroke(area.Path())
	}
}
