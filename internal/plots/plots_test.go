package plots

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var awkward = []string{"=1+1", `<b>"Ærø", & $x^2$</b>`, "Жуков", "将軍 😀"}

func figures(names []string) map[string]Figure {
	agents := Agents(names)
	known := Estimate{new(0.75), new(0.7), new(0.8)}
	var rows []Standing
	for _, agent := range agents {
		rows = append(rows, Standing{agent, known, Estimate{Value: new(100.0), Low: new(-20.5)}})
	}
	return map[string]Figure{
		"standings": Standings(rows, "A caption."),
		"head to head": HeadToHead(agents, func(row, column int) Estimate {
			if row == column {
				return Estimate{}
			}
			return known
		}, "A caption."),
	}
}

func saved(t *testing.T, f Figure) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	if err := f.Save("f", func(name string, write func(io.Writer) error) error {
		var file bytes.Buffer
		err := write(&file)
		files[name] = file.Bytes()
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func TestNamesStayText(t *testing.T) {
	for kind, f := range figures(awkward) {
		files := saved(t, f)
		var svg struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(files["f.svg"], &svg); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(bytes.NewReader(files["f.csv"])).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for i, name := range awkward {
			if !slices.Contains(svg.Texts, name) {
				t.Errorf("%s: the SVG lacks %q: %q", kind, name, svg.Texts)
			}
			if i == 0 {
				name = "'" + name
			}
			if !slices.ContainsFunc(rows, func(row []string) bool { return row[0] == name }) {
				t.Errorf("%s: the CSV lacks %q: %q", kind, name, rows)
			}
		}
	}
}

func TestFilesAreTheSameEveryTime(t *testing.T) {
	for kind, f := range figures(awkward) {
		first, second := saved(t, f), saved(t, f)
		for name := range first {
			if !bytes.Equal(first[name], second[name]) {
				t.Errorf("%s: %s differs between two savings", kind, name)
			}
		}
	}
}

func TestPNGIsFitToPrint(t *testing.T) {
	f := figures(awkward)["standings"]
	file := saved(t, f)["f.png"]
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	width, _ := f.size()
	if math.Abs(float64(img.Bounds().Dx())-width.Dots(200)) > 1 || !bytes.Contains(file, []byte("pHYs\x00\x00\x1e\xc2")) {
		t.Errorf("%v pixels for %v points, or no mark of 7874 pixels a metre", img.Bounds().Dx(), width)
	}
}

func TestLargeFieldsAreCutInTheDrawingOnly(t *testing.T) {
	var names []string
	for i := range 70 {
		names = append(names, fmt.Sprint("agent", i))
	}
	for kind, rows := range map[string]int{"standings": 70, "head to head": 70 * 69} {
		f := figures(names)[kind]
		if got := bytes.Count(saved(t, f)["f.csv"], []byte("\n")) - 1; got != rows || !strings.Contains(f.title, "of 70 agents") {
			t.Errorf("%q has %d rows of data, want %d", f.title, got, rows)
		}
	}
}

func TestLabel(t *testing.T) {
	if diff := cmp.Diff("é [5C06] x", printable("e\u0301 将\nx", false)); diff != "" {
		t.Error(diff)
	}
	long := fit("ctp2:"+strings.Repeat("depth=1,", 30)+"last=7", textSize, longestName)
	if !strings.HasPrefix(long, "ctp2:") || !strings.HasSuffix(long, "last=7") || textWidth(long, textSize) > longestName {
		t.Errorf("a long name became %q", long)
	}
}

func TestColours(t *testing.T) {
	agents := Agents([]string{"mine", "ctp2", "yours", "dominion"})
	if agents[1] != Agents([]string{"ctp2"})[0] {
		t.Error("ctp2 changed colour with its company")
	}
	for i, a := range agents {
		if slices.ContainsFunc(agents[:i], func(b Agent) bool { return a.colour == b.colour }) {
			t.Errorf("%s shares a colour", a.Name)
		}
	}
}
