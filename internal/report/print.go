package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/marchlands/marchlands/internal/store"
)

const (
	screenWidth = 80
	nameColumn  = 1
	gutter      = "  "
)

// Print writes the standings and warnings for a terminal of 80 columns.
func (s *Summary) Print(w io.Writer) {
	lines := wrap(fmt.Sprintf("%s: %s on %s", s.Name, count(s.ScoredGames, "game"), count(s.Maps, "map")))
	lines = slices.Concat(lines, []string{""}, s.table())
	if len(s.Warnings) > 0 {
		lines = append(lines, "")
	}
	for _, warning := range s.Warnings {
		lines = append(lines, wrap("Warning: "+warning+".")...)
	}
	_, _ = fmt.Fprintln(w, strings.Join(lines, "\n")) // the files hold the same
}

func (s *Summary) table() []string {
	rows := [][]string{{"#", "agent", "games", "result", "95% interval", "Elo", "95% interval", "Nash"}}
	for i, row := range s.Standings {
		rows = append(rows, cells(i+1, row))
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	total := len(gutter) * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	widths[nameColumn] -= max(total-screenWidth, 0)

	var lines []string
	for i, row := range rows {
		if pool := slices.IndexFunc(s.Pools, func(p []string) bool { return i > 0 && p[0] == s.Standings[i-1].Agent }); pool > 0 {
			lines = append(lines, "")
		}
		// A long name is never cut: it gets lines of its own, above its figures.
		if name := row[nameColumn]; uniseg.StringWidth(name) > widths[nameColumn] {
			place := row[0]
			for _, piece := range split(name, screenWidth-widths[0]-len(gutter)) {
				lines, place = append(lines, fmt.Sprintf("%*s%s%s", widths[0], place, gutter, piece)), ""
			}
			row[0], row[nameColumn] = "", ""
		}
		for column, cell := range row {
			padding := strings.Repeat(" ", widths[column]-uniseg.StringWidth(cell))
			if row[column] = padding + cell; column == nameColumn {
				row[column] = cell + padding
			}
		}
		lines = append(lines, strings.Join(row, gutter))
	}
	return lines
}

func cells(place int, row store.Standing) []string {
	share := func(v float64) string { return fmt.Sprintf("%.3f", v) }
	elo := func(v float64) string { return fmt.Sprintf("%+d", int(math.Round(v))) }
	return []string{
		strconv.Itoa(place), printable(row.Agent), strconv.FormatInt(row.Games, 10),
		value(row.MeanResult, share), interval(row.ResultLow, row.ResultHigh, 1000, share),
		value(row.Elo, elo), interval(row.EloLow, row.EloHigh, 1, elo),
		value(row.Nash, func(v float64) string { return fmt.Sprintf("%.2f", v) }),
	}
}

func value(v *float64, format func(float64) string) string {
	if v == nil {
		return "-"
	}
	return format(*v)
}

// interval rounds outwards to whole 1/steps, so that it never prints as a point.
func interval(low, high *float64, steps float64, format func(float64) string) string {
	down := func() string { return format(math.Floor(*low*steps) / steps) }
	up := func() string { return format(math.Ceil(*high*steps) / steps) }
	switch {
	case low != nil && high != nil:
		return down() + " to " + up()
	case low != nil:
		return "above " + down()
	case high != nil:
		return "below " + up()
	}
	return "-"
}

// printable keeps a name from moving the cursor or changing the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// wrap breaks a sentence into lines that fit the screen, indenting all but the first.
func wrap(sentence string) []string {
	var lines []string
	for word := range strings.FieldsSeq(printable(sentence)) {
		for _, piece := range split(word, screenWidth-len(gutter)) {
			switch last := len(lines) - 1; {
			case last < 0:
				lines = append(lines, piece)
			case uniseg.StringWidth(lines[last]+" "+piece) <= screenWidth:
				lines[last] += " " + piece
			default:
				lines = append(lines, gutter+piece)
			}
		}
	}
	return lines
}

// split cuts text into pieces of at most width columns, between characters.
func split(text string, width int) []string {
	pieces, used := []string{""}, 0
	for chars := uniseg.NewGraphemes(text); chars.Next(); used += chars.Width() {
		if used+chars.Width() > width {
			pieces, used = append(pieces, ""), 0
		}
		pieces[len(pieces)-1] += chars.Str()
	}
	return pieces
}
