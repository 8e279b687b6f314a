package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/marchlands/marchlands/internal/analysis/tournament"
	"github.com/marchlands/marchlands/internal/base/exit"
	"github.com/marchlands/marchlands/internal/game/schema"
	"github.com/marchlands/marchlands/internal/plan/schedule"
	"github.com/marchlands/marchlands/internal/run/reuse"
	"github.com/marchlands/marchlands/internal/run/store"
	"github.com/marchlands/marchlands/sim"
)

// faulty calls a function in place of playing its turn.
type faulty func()

func (faulty) Start(*sim.View) error { return nil }

func (f faulty) Turn(*sim.View) error {
	f()
	return nil
}

func (faulty) Retreat(_ *sim.View, _ sim.ArmyID, options []sim.Sector) (sim.Sector, error) {
	return options[0], nil
}

// playWith plays three maps, with an agent in seat 1 of game 2.
func playWith(t *testing.T, agent sim.Agent, watchdog time.Duration) (code exit.Code, said string) {
	t.Helper()
	e := small(t, 3)
	games := schedule.RoundRobin(e)
	planted := schedule.Batch{Len: games.Len, Game: func(i int64) schedule.Game {
		g := games.Game(i)
		if i == 2 {
			g.Seats = slices.Clone(g.Seats)
			g.Seats[1].Entrant = &schedule.Entrant{Name: g.Seats[1].Name, New: func() sim.Agent { return agent }}
		}
		return g
	}}
	var log bytes.Buffer
	s := newSession(t.Context(), e, options(Options{Out: "run", Watchdog: watchdog}, &log))
	s.newCourse = func() schedule.Course { return schedule.Fixed(planted) }
	err := s.open(s.claim())
	if err == nil {
		err = s.complete()
	}
	return exit.CodeOf(err), fmt.Sprint(&log, err)
}

func storedGames(t *testing.T) (records []*schema.Record) {
	t.Helper()
	run, err := store.Open("run")
	if err != nil {
		t.Fatal(err)
	}
	for record, err := range run.Games() {
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func TestAPanicIsStoredAndNeverScored(t *testing.T) {
	t.Chdir(t.TempDir())
	// The second session plays that game again, and it fails as before.
	for range 2 {
		code, stderr := playWith(t, faulty(func() { panic("lost the plot") }), 0)
		if code != exit.Failed || !strings.Contains(stderr, "lost the plot") || !strings.Contains(stderr, "tourney replay run 2 --trace") {
			t.Fatalf("exit code %d:\n%s", code, stderr)
		}
		run, err := store.Open("run")
		if err != nil {
			t.Fatal(err)
		}
		summary, err := tournament.Analyse(run)
		if err != nil {
			t.Fatal(err)
		}
		if s := summary.Standings; len(s) != 2 || s[0].Games != 4 || s[1].Games != 4 {
			t.Errorf("both games of the map must leave the standings: %+v", s)
		}
	}
	r := storedGames(t)[2]
	if r.Game.Culprit == nil || *r.Game.Culprit != 1 || r.Game.Winner != nil || r.Seats[0].Result != nil || r.Seats[1].Result != nil {
		t.Errorf("the failed game is %+v", r)
	}
}

func TestAHangSavesTheGamesBeforeIt(t *testing.T) {
	t.Chdir(t.TempDir())
	code, stderr := playWith(t, faulty(func() { <-t.Context().Done() }), time.Second)
	if code != exit.Failed || !strings.Contains(stderr, "tourney replay run 2 --trace") || len(storedGames(t)) != 2 {
		t.Errorf("exit code %d, with %d games stored:\n%s", code, len(storedGames(t)), stderr)
	}
}

// Those jobs' games were chosen by results that the mended games change.
func TestMendedGamesEndTheJobsOfAnEarlierSession(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "") // so that no real Slurm is asked
	playWith(t, faulty(func() { panic("lost the plot") }), 0)
	const plan = "run/slurm/marchlands-plan-AAAAAAAAAA"
	s := newSession(t.Context(), small(t, 3), options(Options{Out: "run"}, io.Discard))
	if err := errors.Join(os.MkdirAll(plan, 0o777), s.open(s.claim())); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(s.retryFailed(), s.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(plan); err == nil || storedGames(t)[2].Failed() {
		t.Error("the plan is still there, or the game is not mended")
	}
}

// heard is closed by the first line that mentions the report.
type heard chan struct{}

func (h heard) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("finishing the tables and the report")) {
		close(h)
	}
	return len(line), nil
}

func TestASignalDuringTheReportIsAnsweredAndKeepsTheVerdict(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, signal := context.WithCancel(t.Context())
	log := make(heard)
	o := options(Options{Out: "run"}, log)
	o.Report = func(*store.Run, reuse.Counts) (exit.Code, error) {
		signal()
		select {
		case <-log:
			return exit.OK, nil
		case <-time.After(time.Minute):
			return exit.Failed, errors.New("the signal got no answer")
		}
	}
	if err := Play(ctx, small(t, 1), o); err != nil {
		t.Error(err)
	}
}
