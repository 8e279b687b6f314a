// Package report turns a run's stored games into the numbers of its report. It
// reads only the store, one map at a time.
package report

import (
	"errors"

	"github.com/marchlands/marchlands/internal/store"
)

const summaryFile = "summary.json"

// Analyse works out all that a report shows of a run, finished or not.
func Analyse(run *store.Run) (*Summary, error) {
	a := newAnalysis(run)
	if err := a.read(); err != nil {
		return nil, err
	}
	a.rank()
	m, e := run.Manifest, run.Manifest.Experiment
	s := &Summary{
		Run: m.Run, Name: e.Name, Dir: run.Dir, Complete: m.Complete, Format: e.Format, Subject: e.Subject, Anchor: e.Anchor,
		Games: a.games, Errors: a.errors, ScoredGames: a.scored, Maps: a.maps, ResultsDigest: a.digest.String(),
		Standings: a.standings(), Pools: a.pools(), Gaps: a.gaps(), HeadToHead: a.headToHead(),
		ByGenerator: a.byGenerator(), BySeat: a.bySeat(), Ranks: []RankShares{},
		Endings: a.lengths.endings(a.scored), Play: a.play(), Notable: a.notable.list(),
	}
	s.Leaders, s.Cycles, s.Lengths = a.leaders(s.Gaps), cycles(s), a.lengths.histogram(s.Endings)
	switch e.Format {
	case store.FreeForAll:
		s.Ranks = a.rankShares()
	case store.Match:
		s.Match = a.match.summary(e)
	}
	s.Warnings = warnings(s, e.Maps)
	return s, nil
}

// Write saves a summary and its tables in the run's folder.
func Write(run *store.Run, s *Summary) error {
	if err := errors.Join(run.WriteStandings(s.Standings), run.WriteAbout(s.totals())); err != nil {
		return err
	}
	placeless := *s
	placeless.Dir = ""
	return run.WriteFile(summaryFile, placeless.WriteJSON)
}

func (s *Summary) totals() store.Totals {
	t := store.Totals{Games: s.Games, Errors: s.Errors, ScoredGames: s.ScoredGames, ScoredMaps: int64(s.Maps), ResultsDigest: s.ResultsDigest}
	if s.Match != nil {
		t.Verdict = s.Match.Verdict
	}
	return t
}
