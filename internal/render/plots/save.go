package plots

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"html"
	"image"
	"image/png"
	"io"
	"math"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Files lists the files that Save makes of a name.
func Files(name string) []string {
	return []string{name + ".svg", name + ".png", name + ".pdf", name + ".csv"}
}

// Save hands the figure's four files to create, as name.svg, .png, .pdf and .csv.
func (f Figure) Save(name string, create func(file string, write func(io.Writer) error) error) error {
	writers := []func(io.Writer) error{f.WriteSVG, f.writePNG, f.writePDF, f.writeCSV}
	for i, file := range Files(name) {
		if err := create(file, writers[i]); err != nil {
			return fmt.Errorf("saving %s: %w", file, err)
		}
	}
	return nil
}

// WriteSVG writes the figure alone. It has no ids or style sheet, so a page can hold many.
func (f Figure) WriteSVG(w io.Writer) error {
	page := f.page()
	c := vgsvg.New(f.scale()*page.width, f.scale()*page.height)
	fill(draw.New(c), paper)
	if f.onPaper() {
		c.Scale(paperScale, paperScale)
	}
	page.draw(draw.NewCanvas(c, page.width, page.height))
	var svg strings.Builder
	if _, err := c.WriteTo(&svg); err != nil {
		return err
	}
	// vgsvg writes no title, and names only one font, which most computers lack.
	opening := `xlink" font-family="Liberation Sans,Arial,Helvetica,sans-serif" stroke-linejoin="round" xml:space="preserve">` +
		"<title>" + html.EscapeString(printable(f.title, true)) + "</title>"
	_, err := io.WriteString(w, svgText.ReplaceAllStringFunc(strings.Replace(svg.String(), `xlink">`, opening, 1), inAnyFont))
	return err
}

// svgText matches vgsvg's text element from its style on: the size, the rest of the style and
// the line. Users' text cannot imitate it, since quotation marks and brackets are escaped.
var svgText = regexp.MustCompile(`style="font-family:[^"]*font-size:([\d.]+)px([^"]*)">([^<]*)`)

// inAnyFont lets a text take the figure's list of fonts, and holds it to the width
// that was laid out, so that a wider font does not run into its neighbours.
func inAnyFont(element string) string {
	parts := svgText.FindStringSubmatch(element)
	size, _ := strconv.ParseFloat(parts[1], 64) // vgsvg wrote it
	line, hold := html.UnescapeString(parts[3]), ""
	if width := drawnWidth(line, vg.Length(size)); width > 15 && !strings.ContainsFunc(line, fontLacks) {
		hold = fmt.Sprintf(` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, width)
	}
	return fmt.Sprintf(`style="font-size:%spx%s"%s>%s`, parts[1], parts[2], hold, parts[3])
}

func (f Figure) writePNG(w io.Writer) error {
	page, dpi := f.page(), 200
	if f.onPaper() {
		dpi = 300
	} else if page.width*page.height > 60*vg.Inch*vg.Inch {
		dpi = 150 // memory grows with the pixels
	}
	c := newPicture(page.width, page.height, int(math.Round(float64(dpi)*float64(f.scale()))))
	page.draw(draw.NewCanvas(c, page.width, page.height))
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, c.Image()); err != nil {
		return err
	}
	_, err := w.Write(withResolution(file.Bytes(), dpi))
	return err
}

// newPicture makes its own pixels, since vgimg would make them twice, and they set a run's peak memory.
func newPicture(width, height vg.Length, dpi int) *vgimg.Canvas {
	pixels := func(l vg.Length) int { return int(math.Round(l.Dots(float64(dpi)))) }
	debug.FreeOSMemory() // the pixels need one block, for which the gaps that garbage leaves are too small
	pen := gg.NewContext(pixels(width), pixels(height))
	pen.SetLineCapButt()
	pen.InvertY()
	return vgimg.NewWith(vgimg.UseImageWithContext(pen.Image().(*image.RGBA), pen), vgimg.UseDPI(dpi))
}

// withResolution adds the pHYs chunk that image/png omits, so that a PNG prints at its true size.
func withResolution(file []byte, dpi int) []byte {
	const headerSize, chunkSize, inMetres = 33, 9, 1
	word := func(v uint32) []byte { return binary.BigEndian.AppendUint32(nil, v) }
	perMetre := word(uint32(math.Round(float64(dpi) / 0.0254)))
	chunk := slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{inMetres})
	return slices.Concat(file[:headerSize], word(chunkSize), chunk, word(crc32.ChecksumIEEE(chunk)), file[headerSize:])
}
