package plots

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas notes how wide each text was laid out, so that the file can hold a
// viewer with another font to that width.
type svgCanvas struct {
	*vgsvg.Canvas
	attributes []string // to add to each text element, in order
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, line string) {
	c.Canvas.FillString(face, at, line)
	fit := ""
	if !strings.ContainsFunc(line, lacks) {
		fit = fmt.Sprintf(`textLength="%.2f" lengthAdjust="spacingAndGlyphs" `, drawnWidth(line, face.Font.Size))
	}
	c.attributes = append(c.attributes, fit)
}

// WriteSVG writes the figure alone, as for a page that embeds it.
func (f Figure) WriteSVG(w io.Writer) error {
	canvas := &svgCanvas{Canvas: vgsvg.New(f.size())}
	page := draw.New(canvas)
	sheet{Canvas: page}.fill(paper, page.Rectangle)
	f.drawOn(canvas, true)
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// Names are escaped, so neither of these can match inside one.
	const element, family = "<text ", `style="font-family:Liberation Sans`
	parts := strings.SplitAfter(svg.String(), element)
	for i, attributes := range canvas.attributes {
		// Given only a font that it lacks, a browser would fall back to a serif.
		parts[i+1] = attributes + strings.Replace(parts[i+1], family, family+",Arial,Helvetica,sans-serif", 1)
	}
	_, err := io.WriteString(w, strings.Join(parts, ""))
	return err
}
