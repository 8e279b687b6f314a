//go:build linux

package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/marchlands/marchlands/internal/game/schema"
	"github.com/marchlands/marchlands/internal/plan/experiment"
	"github.com/marchlands/marchlands/internal/plan/schedule"
	"github.com/marchlands/marchlands/internal/run/reuse"
	"github.com/marchlands/marchlands/internal/run/runner"
	"github.com/marchlands/marchlands/internal/run/store"
)

const stageWorkers = 256

// stages shows how many workers each serial stage of a run could keep busy. Games of
// one turn stand in for whole ones, and are stored with the rows of whole ones.
func (s *suite) stages() error {
	e, err := experiment.Load(experiment.Request{Source: "classics", Overrides: overrides("maps=5")})
	if err != nil {
		return err
	}
	whole, err := runner.Collect(context.Background(), runner.Pool{Workers: 2, Patience: runner.Patience}.Play, schedule.Of(e).Ahead())
	if err != nil {
		return err
	}
	var classicGame float64
	for _, record := range whole {
		classicGame += record.Timing.Game / float64(len(whole))
	}
	s.note("a whole game, ms", "%.1f", 1e3*classicGame)
	short := []string{"rules.turns=1", "map.size=16"}
	for _, c := range []struct {
		name    string
		request experiment.Request
	}{
		{"round-robin", experiment.Request{Source: "classics", Overrides: overrides(append(short, "maps=800")...)}},
		{"sweep", experiment.Request{
			Source: "aggressiveness", Vary: []string{"aggressiveness=0:100", "rules.start.money=50000:150000"},
			Overrides: overrides(append(short, "maps=1", "design=random", "samples=1500")...),
		}},
	} {
		if e, err = experiment.Load(c.request); err != nil {
			return err
		}
		course := schedule.Of(e)
		games := float64(course.Ahead().Len)
		_, top, err := s.profile(func() error { return s.playStandIns(c.name, e, course, whole) })
		if err != nil {
			return err
		}
		if secondsUnder(top, "runner.Pool.Play") == 0 {
			return fmt.Errorf("the profile shows no writer:\n%s", top)
		}
		for _, stage := range [][2]string{{"reuse look-up", "reuse.(*Library).plan"}, {"dispatcher", "runner.dispatch"}, {"writer", "runner.Pool.Play"}} {
			if what, seconds := c.name+", "+stage[0]+", CPU µs a game", secondsUnder(top, stage[1])/games; seconds == 0 {
				s.note(what, "no samples")
			} else {
				s.note(what, "%-9.1f enough for %.0f workers", 1e6*seconds, classicGame/seconds)
			}
		}
		s.note(c.name+", tables after play, CPU µs a game", "%.1f", 1e6*secondsUnder(top, "store.(*Writer).Finish")/games)
	}
	return nil
}

func overrides(assignments ...string) (all []experiment.Override) {
	for _, a := range assignments {
		all = append(all, experiment.Override{Flag: "--set", Assignment: a})
	}
	return all
}

// playStandIns plays a course's first batch as a session does. It looks for games among the runs before it.
func (s *suite) playStandIns(name string, e *experiment.Experiment, course schedule.Course, whole []*schema.Record) error {
	const engine = "stand-in"
	runs := filepath.Join(s.scratch, "stages")
	w, err := store.Create(filepath.Join(runs, name), e.Resolved(), store.Build{Engine: engine})
	if err != nil {
		return err
	}
	defer w.Close()
	w.Players = stageWorkers
	library := &reuse.Library{Places: []string{runs}, Engine: engine, Seed: int64(e.Seed), Workers: stageWorkers, Stretch: 1 << 14, Reused: new(int64)}
	defer library.Close()
	play := library.Before(runner.Pool{Workers: stageWorkers, Patience: runner.Patience}.Play)
	err = play(context.Background(), course.Ahead(), func(record *schema.Record) error {
		if record.Failed() {
			return fmt.Errorf("game %d: %s", record.Game.Game, record.Game.Error)
		}
		like := whole[w.Len()%int64(len(whole))]
		record.Counters, record.Game.TurnDigests = like.Counters, like.Game.TurnDigests
		course.See(record)
		return w.Append(record)
	})
	if err != nil {
		return err
	}
	return w.Finish()
}
