// Package report turns a run's stored games into the numbers of its report. It
// reads only the store, one map at a time.
package report

import (
	"encoding/json"
	"io"

	"github.com/marchlands/marchlands/internal/store"
)

const summaryFile = "summary.json"

// Analyse works out all that a report shows of a run, finished or not.
func Analyse(run *store.Run) (*Summary, error) {
	a, err := analyse(run)
	if err != nil {
		return nil, err
	}
	s := a.summary(run.Manifest)
	s.Dir = run.Dir
	return s, nil
}

// Write saves a summary and its tables in the run's folder.
func Write(run *store.Run, s *Summary) error {
	if err := run.WriteStandings(s.Standings); err != nil {
		return err
	}
	placeless := *s
	placeless.Dir = ""
	return run.WriteFile(summaryFile, func(w io.Writer) error {
		enc := json.NewEncoder(w)
		enc.SetIndent("", "  ")
		enc.SetEscapeHTML(false)
		return enc.Encode(placeless)
	})
}
