package effects

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/marchlands/marchlands/internal/design"
	"github.com/marchlands/marchlands/internal/store"
)

const (
	summaryFile = "summary.json"
	mostTop     = 10
	// FewMaps is the fewest at which the intervals' coverage is tested.
	FewMaps = 30
)

// Sweep is what a sweep showed: the value of summary.json and of --json.
type Sweep struct {
	*Reading
	Design     string `json:"design"`
	PointCount int    `json:"points"`
	// Top has the best few points, the best first. Being chosen flatters their means.
	Top []store.Point `json:"top"`
	// Effects has those that matter first, and otherwise the strongest.
	Effects  []Effect `json:"effects"`
	Pairs    []Pair   `json:"pairs"`
	Warnings []string `json:"warnings"`
}

// Analyse works out all that a report shows of a sweep, finished or not.
func Analyse(run *store.Run) (*Sweep, error) {
	r, err := Read(run)
	if err != nil {
		return nil, err
	}
	e := run.Manifest.Experiment
	s := &Sweep{Reading: r, Design: e.Design, PointCount: int(design.Count(e.Design, e.Vary, e.Samples)), Top: r.top(), Effects: []Effect{}, Pairs: []Pair{}}
	if len(s.Top) > 0 {
		// From here on, a point's number is its place in the list.
		if n := len(r.Points); n != s.PointCount || int(r.Points[n-1].Point) != n-1 {
			return nil, fmt.Errorf("the games in %s are not those of the %d points in its manifest", run.Dir, s.PointCount)
		}
		if err := s.measureEffects(e); err != nil {
			return nil, err
		}
		if err := s.measureLeading(); err != nil {
			return nil, err
		}
	}
	s.Warnings = s.warnings(e)
	return s, nil
}

func (r *Reading) top() []store.Point {
	points := slices.DeleteFunc(slices.Clone(r.Points), func(p store.Point) bool { return p.Mean == nil })
	slices.SortStableFunc(points, func(a, b store.Point) int {
		if r.Goal == store.GoalMin {
			return cmp.Compare(*a.Mean, *b.Mean)
		}
		return cmp.Compare(*b.Mean, *a.Mean)
	})
	return append([]store.Point{}, points[:min(len(points), mostTop)]...)
}

// warnings lists what a reader should know before quoting a sweep.
func (s *Sweep) warnings(e store.Experiment) []string {
	list := []string{}
	warn := func(format string, args ...any) { list = append(list, fmt.Sprintf(format, args...)) }
	validated := 0
	if s.Validation != nil {
		validated = s.Validation.Maps
	}
	if !s.Complete {
		warn("unfinished: these results cover %d of the %d maps of the design, and %d of the %d fresh ones", s.Maps, e.Maps, validated, e.ValidationMaps)
	}
	if s.Errors > 0 {
		warn("%d of the %d games ended in an error; a point is not scored against an opponent on a map where that happened, so %d count", s.Errors, s.Games, s.ScoredGames)
	}
	if s.Maps < FewMaps {
		warn("under %d maps: intervals are rough; play more with --maps", FewMaps)
	} else if 0 < validated && validated < FewMaps {
		warn("under %d fresh maps: the best point's interval is rough; set validation_maps higher", FewMaps)
	}
	if s.Design == design.Sobol && s.Maps == 1 {
		warn("no Sobol indices: one map cannot tell an effect from the luck of its games")
	} else if s.Design == design.Sobol && s.Maps == 2 {
		warn("with two maps, the intervals of the Sobol indices do not allow for the choice of maps")
	}
	return list
}

// Write saves the summary and its tables in the run's folder.
func (s *Sweep) Write(run *store.Run) error {
	if err := s.WriteTables(run); err != nil {
		return err
	}
	placeless, reading := *s, *s.Reading
	placeless.Reading, reading.Dir = &reading, ""
	return run.WriteFile(summaryFile, placeless.WriteJSON)
}

// WriteJSON writes the summary, indented.
func (s *Sweep) WriteJSON(w io.Writer) error { return store.WriteJSON(w, s) }
