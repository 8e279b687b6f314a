package plots

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

const (
	mostInMatrix           = 40
	columnHeads  vg.Length = 15
	keyHeight    vg.Length = 32
	keyWidth     vg.Length = 150
)

// HeadToHead draws the matrix of mean results, where result(i, j) is that of
// agents[i] against agents[j].
func HeadToHead(agents []Agent, result func(row, column int) Estimate, caption string) Figure {
	m := matrix{agents: agents[:min(len(agents), mostInMatrix)], result: result}
	n := vg.Length(len(m.agents))
	m.names, m.cell = namesWidth(m.agents), vg.Point{X: 18, Y: 15}
	if n <= 8 {
		m.cell = vg.Point{X: 50, Y: 28}
		caption += " Small figures are 95% intervals."
	} else if n <= 16 {
		m.cell = vg.Point{X: 26, Y: 20}
	}
	return Figure{
		title:   firstOf("Head to head: row's mean result against column, in %", len(m.agents), len(agents)),
		caption: caption,
		width:   m.names + max(n*m.cell.X, keyWidth+gap),
		height:  columnHeads + n*m.cell.Y + keyHeight,
		body:    m.draw,
		data: func(yield func([]string) bool) {
			more := yield([]string{"agent", "opponent", "mean_result", "result_low", "result_high"})
			for i, a := range agents {
				for j, b := range agents {
					if e := result(i, j); more && e.Value != nil {
						more = yield(append([]string{csvText(a.Name), csvText(b.Name)}, e.csv()...))
					}
				}
			}
		},
	}
}

type matrix struct {
	agents []Agent
	result func(row, column int) Estimate
	names  vg.Length
	cell   vg.Point
}

func (m matrix) draw(s sheet) {
	left, top := s.Min.X+m.names, s.Max.Y-columnHeads
	s.drawNames(m.agents, top, m.cell.Y)
	for j, head := range m.heads(s.anyScript) {
		x := left + (vg.Length(j)+0.5)*m.cell.X
		s.write(style(smallSize, ink, text.XCenter), x, top+columnHeads/2, head)
		for i := range m.agents {
			m.drawCell(s, vg.Point{X: x, Y: top - (vg.Length(i)+0.5)*m.cell.Y}, m.result(i, j))
		}
	}
	drawKey(s, left)
}

// heads names the columns if every name fits, and otherwise numbers them like the rows.
func (m matrix) heads(anyScript bool) []string {
	var names, numbers []string
	fit := true
	for i, a := range m.agents {
		names, numbers = append(names, label(a.Name, anyScript)), append(numbers, strconv.Itoa(i+1))
		fit = fit && style(smallSize, ink, 0).Width(label(a.Name, false)) < m.cell.X-2
	}
	if fit {
		return names
	}
	return numbers
}

func (m matrix) drawCell(s sheet, centre vg.Point, e Estimate) {
	if e.Value == nil {
		s.write(style(smallSize, muted, text.XCenter), centre.X, centre.Y, "–")
		return
	}
	half := vg.Point{X: m.cell.X/2 - 0.5, Y: m.cell.Y/2 - 0.5}
	fillBox(s.Canvas, shade(*e.Value), vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)})
	value := fmt.Sprintf("%.0f", 100**e.Value)
	if roomy := m.cell.Y > 2.5*textSize; !roomy {
		s.write(style(smallSize, ink, text.XCenter), centre.X, centre.Y, value)
		return
	}
	s.write(style(textSize+1, ink, text.XCenter), centre.X, centre.Y+4.5, value)
	// Rounded outwards, so that the interval never looks narrower than it is.
	interval := fmt.Sprintf("%.0f–%.0f", math.Floor(100**e.Low), math.Ceil(100**e.High))
	s.write(style(smallSize-1, ink, text.XCenter), centre.X, centre.Y-6.5, interval)
}

// shade runs from red for all losses through near white to blue for all wins,
// between two colours of ColorBrewer's RdBu that are light enough to write on.
func shade(result float64) color.RGBA {
	even, end := rgb(0xf4f4f4), rgb(0x4393c3)
	if result < 0.5 {
		end = rgb(0xd6604d)
	}
	share := 2 * math.Abs(result-0.5)
	mix := func(from, to uint8) uint8 {
		return uint8(math.Round(float64(from) + share*(float64(to)-float64(from))))
	}
	return color.RGBA{R: mix(even.R, end.R), G: mix(even.G, end.G), B: mix(even.B, end.B), A: 0xff}
}

// drawKey shows the scale of shades along the bottom of the sheet.
func drawKey(s sheet, left vg.Length) {
	const swatches = 11
	const width = keyWidth / swatches
	for i := range swatches {
		corner := vg.Point{X: left + vg.Length(i)*width + 0.5, Y: s.Min.Y + 12}
		fillBox(s.Canvas, shade(float64(i)/(swatches-1)), vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width - 0.5, Y: 7})})
	}
	s.write(style(smallSize, muted, text.XLeft), left, s.Min.Y+4, "row loses")
	s.write(style(smallSize, muted, text.XCenter), left+keyWidth/2, s.Min.Y+4, "even")
	s.write(style(smallSize, muted, text.XRight), left+keyWidth, s.Min.Y+4, "row wins")
}
