package plots

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

const (
	longestName vg.Length = 230
	// nameIndent leaves room for a row's number and its agent's colour.
	nameIndent vg.Length = 26
)

// label makes a name fit to draw: on one line, cut in the middle if too long, and
// with a code such as [4E2D] for each character that the font lacks. With
// anyScript those characters stay, for a viewer that has fonts of its own.
func label(name string, anyScript bool) string {
	sty := style(textSize, ink, text.XLeft)
	face := font.DefaultCache.Lookup(sty.Font, textSize)
	var pieces []string
	var widths []vg.Length
	var total vg.Length
	for _, r := range norm.NFC.String(name) {
		if !unicode.IsGraphic(r) {
			r = ' '
		}
		piece := string(r)
		width := sty.Width(piece)
		if lacks(face, r) {
			width = 1.25 * textSize // a wide character in the viewer's font
			if !anyScript {
				piece = fmt.Sprintf("[%X]", r)
				width = sty.Width(piece)
			}
		}
		pieces, widths, total = append(pieces, piece), append(widths, width), total+width
	}
	if total <= longestName {
		return strings.Join(pieces, "")
	}
	// Variants of one agent differ at the end of their names, so keep more of that.
	head, tail := 0, len(pieces)
	for room := longestName / 3; widths[head] <= room; head++ {
		room -= widths[head]
	}
	for room := longestName*2/3 - sty.Width("…"); widths[tail-1] <= room; tail-- {
		room -= widths[tail-1]
	}
	return strings.Join(pieces[:head], "") + "…" + strings.Join(pieces[tail:], "")
}

func lacks(face font.Face, r rune) bool {
	glyph, err := face.Face.GlyphIndex(nil, r)
	return err != nil || glyph == 0
}

// namesWidth is the room that drawNames needs.
func namesWidth(agents []Agent) vg.Length {
	var widest vg.Length
	for _, a := range agents {
		widest = max(widest, style(textSize, ink, text.XLeft).Width(label(a.Name, false)))
	}
	return nameIndent + widest + 2*gap
}

// drawNames lists agents down the sheet's left edge, in numbered rows below top.
func (s sheet) drawNames(agents []Agent, top, rowHeight vg.Length) {
	for i, a := range agents {
		y := top - (vg.Length(i)+0.5)*rowHeight
		s.write(style(smallSize, muted, text.XRight), s.Min.X+10, y, strconv.Itoa(i+1))
		dot(s.Canvas, a.colour, vg.Point{X: s.Min.X + 18, Y: y})
		s.write(style(textSize, ink, text.XLeft), s.Min.X+nameIndent, y, label(a.Name, s.anyScript))
	}
}

// csvText keeps a spreadsheet from running a name as a formula.
func csvText(name string) string {
	if strings.IndexAny(name, "=+-@\t\r") == 0 {
		return "'" + name
	}
	return name
}

// csvNumber leaves the field empty for a missing figure.
func csvNumber(v *float64) string {
	if v == nil {
		return ""
	}
	return strconv.FormatFloat(*v, 'f', -1, 64)
}
