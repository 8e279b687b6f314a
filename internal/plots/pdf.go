package plots

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

const pdfFont = "LiberationSans"

// pdfCanvas stands in for gonum's, which garbles all text outside ASCII, embeds
// the whole font and stamps each file with the time.
type pdfCanvas struct {
	doc           *fpdf.Fpdf
	width, height vg.Length
	images        int
}

func newPDF(width, height vg.Length) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	// The library writes into the font's bytes as it picks out the glyphs in use.
	doc.AddUTF8FontFromBytes(pdfFont, "", bytes.Clone(liberationsansregular.TTF))
	doc.AddPage()
	c := &pdfCanvas{doc: doc, width: width, height: height}
	vg.Initialize(c)
	return c
}

// xy converts to fpdf's coordinates, which run down from the top of the page.
func (c *pdfCanvas) xy(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c *pdfCanvas) Size() (width, height vg.Length) { return c.width, c.height }
func (c *pdfCanvas) SetLineWidth(width vg.Length)    { c.doc.SetLineWidth(width.Points()) }
func (c *pdfCanvas) Push()                           { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                            { c.doc.TransformEnd() }
func (c *pdfCanvas) Scale(x, y float64)              { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }
func (c *pdfCanvas) Fill(path vg.Path)               { c.trace(path, "F") }

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.doc.GetLineWidth() > 0 {
		c.trace(path, "D")
	}
}

func (c *pdfCanvas) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []float64
	for _, dash := range pattern {
		dashes = append(dashes, dash.Points())
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	n := color.NRGBAModel.Convert(colour).(color.NRGBA)
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(n.R), int(n.G), int(n.B))
	}
	c.doc.SetAlpha(float64(n.A)/0xff, "Normal")
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, line string) {
	c.doc.SetFont(pdfFont, "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, line)
}

func (c *pdfCanvas) DrawImage(box vg.Rectangle, img image.Image) {
	var file bytes.Buffer
	c.doc.SetError(png.Encode(&file, img))
	c.images++
	name, options := strconv.Itoa(c.images), fpdf.ImageOptions{ImageType: "png"}
	c.doc.RegisterImageOptionsReader(name, options, &file)
	x, y := c.xy(vg.Point{X: box.Min.X, Y: box.Max.Y})
	c.doc.ImageOptions(name, x, y, box.Size().X.Points(), box.Size().Y.Points(), false, options, 0, "")
}

func (c *pdfCanvas) trace(path vg.Path, paint string) {
	for _, step := range path {
		x, y := c.xy(step.Pos)
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			const degrees = 180 / math.Pi
			r := step.Radius.Points()
			c.doc.ArcTo(x, y, r, r, 0, step.Start*degrees, (step.Start+step.Angle)*degrees)
		case vg.CurveComp:
			x1, y1 := c.xy(step.Control[0])
			x2, y2 := c.xy(step.Control[len(step.Control)-1])
			c.doc.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(paint)
}
