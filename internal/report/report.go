// Package report turns a run's stored games into standings, plots and a
// summary. It reads only the store, one map at a time.
package report

import (
	"encoding/json"
	"io"

	"github.com/marchlands/marchlands/internal/store"
)

const summaryFile = "summary.json"

// Summary is what a run showed: the value of summary.json and of --json.
type Summary struct {
	Run  string `json:"run"`
	Name string `json:"name"`
	// Dir is left out of summary.json, which is the same wherever the run is kept.
	Dir      string `json:"dir,omitempty"`
	Complete bool   `json:"complete"`

	// Games counts every stored game, and Errors those that ended in one.
	Games  int64 `json:"games"`
	Errors int64 `json:"errors"`
	// ScoredGames and Maps count what the statistics rest on.
	ScoredGames int64 `json:"scored_games"`
	Maps        int   `json:"maps"`

	ResultsDigest string `json:"results_digest"`

	// Standings has the strongest agent first, pool by pool.
	Standings []store.Standing `json:"standings"`
	// Pools lists the groups of agents whose ratings compare with each other.
	Pools      [][]string `json:"pools"`
	HeadToHead []Pairing  `json:"head_to_head"`
	Warnings   []string   `json:"warnings"`
}

// Pairing is how an agent did against one that stands below it.
type Pairing struct {
	Agent      string  `json:"agent"`
	Opponent   string  `json:"opponent"`
	Games      int64   `json:"games"`
	MeanResult float64 `json:"mean_result"`
	ResultLow  float64 `json:"result_low"`
	ResultHigh float64 `json:"result_high"`
}

// Build analyses a run, finished or not, and writes standings.parquet, plots/
// and summary.json into its folder.
func Build(run *store.Run) (*Summary, error) {
	a, err := analyse(run)
	if err != nil {
		return nil, err
	}
	s := a.summary(run.Manifest)
	if err := run.WriteStandings(s.Standings); err != nil {
		return nil, err
	}
	if err := savePlots(run, a, s); err != nil {
		return nil, err
	}
	err = run.WriteFile(summaryFile, func(w io.Writer) error {
		enc := json.NewEncoder(w)
		enc.SetIndent("", "  ")
		enc.SetEscapeHTML(false)
		return enc.Encode(s)
	})
	if err != nil {
		return nil, err
	}
	s.Dir = run.Dir
	return s, nil
}
