package plots

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"image/png"
	"io"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Figure is a drawing and the data that it shows.
type Figure struct {
	title, caption string
	width, height  vg.Length // of the body, below the heading
	body           func(sheet)
	data           iter.Seq[[]string] // a header, then rows
}

// Estimate is a value with its 95% interval. Whatever is unknown or unbounded is nil.
type Estimate struct{ Value, Low, High *float64 }

func (e Estimate) csv() []string {
	return []string{csvNumber(e.Value), csvNumber(e.Low), csvNumber(e.High)}
}

// A sheet is the area that a figure's body is drawn on.
type sheet struct {
	draw.Canvas
	anyScript bool // text is left to the viewer's fonts
}

// write centres a line's capitals and digits on y, which gonum's centring does not.
func (s sheet) write(sty text.Style, x, y vg.Length, line string) {
	s.FillText(sty, vg.Point{X: x, Y: y + sty.Font.Size/10}, line)
}

// Save hands the figure's four files to create, as name.svg, .png, .pdf and .csv.
func (f Figure) Save(name string, create func(file string, write func(io.Writer) error) error) error {
	for _, format := range []struct {
		extension string
		write     func(io.Writer) error
	}{{".svg", f.WriteSVG}, {".png", f.writePNG}, {".pdf", f.writePDF}, {".csv", f.writeCSV}} {
		if err := create(name+format.extension, format.write); err != nil {
			return fmt.Errorf("saving %s: %w", name+format.extension, err)
		}
	}
	return nil
}

func (f Figure) size() (width, height vg.Length) {
	width = max(f.width, style(titleSize, ink, 0).Width(f.title), style(smallSize, ink, 0).Width(f.caption))
	return width + 2*margin, f.height + headingHeight + 2*margin
}

func (f Figure) drawOn(canvas vg.CanvasSizer, anyScript bool) {
	page := draw.New(canvas)
	s := sheet{draw.Crop(page, margin, -margin, margin, -margin), anyScript}
	s.write(style(titleSize, ink, text.XLeft), s.Min.X, s.Max.Y-6, f.title)
	s.write(style(smallSize, muted, text.XLeft), s.Min.X, s.Max.Y-21, f.caption)
	s.Max.Y -= headingHeight
	f.body(s)
}

func (f Figure) writePNG(w io.Writer) error {
	width, height := f.size()
	dpi := 200
	if width*height > 60*vg.Inch*vg.Inch {
		dpi = 150 // memory grows with the pixels
	}
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))
	f.drawOn(canvas, false)
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, canvas.Image()); err != nil {
		return err
	}
	const headerBytes = 33 // the signature and the IHDR chunk
	_, err := w.Write(slices.Insert(file.Bytes(), headerBytes, resolutionChunk(dpi)...))
	return err
}

// resolutionChunk makes a PNG print at its true size; image/png cannot write one.
func resolutionChunk(dpi int) []byte {
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(float64(dpi)/0.0254)))
	body := slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{1})
	return binary.BigEndian.AppendUint32(slices.Concat([]byte{0, 0, 0, 9}, body), crc32.ChecksumIEEE(body))
}

func (f Figure) writePDF(w io.Writer) error {
	canvas := newPDF(f.size())
	f.drawOn(canvas, false)
	return canvas.doc.Output(w)
}

func (f Figure) writeCSV(w io.Writer) error {
	table := csv.NewWriter(w)
	for row := range f.data {
		if err := table.Write(row); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

// firstOf notes in a title that a figure draws only its first agents.
func firstOf(title string, shown, all int) string {
	if shown < all {
		return fmt.Sprintf("%s (first %d of %d agents)", title, shown, all)
	}
	return title
}
