// Package plots draws a run's figures in one theme, and saves each as SVG, PNG
// and PDF with its data as CSV.
package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lengths are in points.
const (
	titleSize vg.Length = 11
	textSize  vg.Length = 9
	smallSize vg.Length = 8

	margin        vg.Length = 10
	gap           vg.Length = 6
	headingHeight vg.Length = 36
)

var (
	ink   = rgb(0x222222)
	muted = rgb(0x666666)
	faint = rgb(0xe6e6e6)
	paper = rgb(0xffffff)

	// palette starts with the colours of Okabe and Ito, less their yellow, which
	// is too pale for a line, and goes on with Paul Tol's muted scheme. Both are
	// made for colour-blind readers.
	palette = []color.RGBA{
		rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9),
		rgb(0x332288), rgb(0x999933), rgb(0x882255), rgb(0x44aa99), rgb(0xaa4499), rgb(0x117733),
	}
	// regulars keep the first colours of the palette from run to run.
	regulars = []string{"dominion", "ctp2", "dumbbot", "wesnoth", "xconq", "hybrid"}
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Agent is an agent as every figure shows it.
type Agent struct {
	Name   string
	colour color.RGBA
}

// Agents gives a run's agents their colours. Colours repeat beyond a dozen
// agents, so a figure never relies on colour alone.
func Agents(names []string) []Agent {
	var free []color.RGBA
	for i, colour := range palette {
		if i >= len(regulars) || !slices.Contains(names, regulars[i]) {
			free = append(free, colour)
		}
	}
	agents, taken := make([]Agent, len(names)), 0
	for i, name := range names {
		if regular := slices.Index(regulars, name); regular >= 0 {
			agents[i] = Agent{name, palette[regular]}
			continue
		}
		agents[i] = Agent{name, free[taken%len(free)]}
		taken++
	}
	return agents
}

// style is plain text, centred on its line: nothing in it is read as markup.
func style(size vg.Length, colour color.Color, align text.XAlignment) text.Style {
	return text.Style{
		Color:   colour,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign:  align,
		YAlign:  text.YCenter,
		Handler: text.Plain{Fonts: font.DefaultCache},
	}
}

// newPlot returns empty axes in the theme.
func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		line := draw.LineStyle{Color: muted, Width: 0.6}
		axis.LineStyle, axis.Tick.LineStyle = line, line
		axis.Padding, axis.Tick.Length, axis.Label.Padding = 0, 3, 4
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = style(textSize, ink, 0).Font, ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = style(smallSize, ink, 0).Font, ink
	}
	return p
}

func fillBox(c draw.Canvas, colour color.Color, box vg.Rectangle) {
	c.SetColor(colour)
	c.Fill(box.Path())
}

func dot(c draw.Canvas, colour color.Color, at vg.Point) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: 3, Shape: draw.CircleGlyph{}}, at)
}
