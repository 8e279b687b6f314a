// Package session is the life of a run: open its folder, catch up, play, finish and report.
package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/marchlands/marchlands/internal/base/exit"
	"github.com/marchlands/marchlands/internal/plan/experiment"
	"github.com/marchlands/marchlands/internal/plan/schedule"
	"github.com/marchlands/marchlands/internal/plan/spec"
	"github.com/marchlands/marchlands/internal/run/reuse"
	"github.com/marchlands/marchlands/internal/run/runner"
	"github.com/marchlands/marchlands/internal/run/shards"
	"github.com/marchlands/marchlands/internal/run/slurm"
	"github.com/marchlands/marchlands/internal/run/store"
)

// Options says where and how a run is played.
type Options struct {
	// Out is empty for the run's own folder under "results".
	Out     string
	Workers int
	// Watchdog is how long one turn may take.
	Watchdog    time.Duration
	AcceptBuild bool
	// Reuse has the places to take games from. With none, a run under "results" takes
	// them from there. NoReuse has every game played, twins too.
	Reuse   []string
	NoReuse bool
	// Shard is nil for a whole run, and Cluster for one that is played here.
	Shard   *spec.Shard
	Cluster *slurm.Options
	// Began, if set, is when the command did. A dry run makes up for a slow start.
	Began time.Time
	// Build is this executable.
	Build store.Build
	// Log takes the progress and notes.
	Log io.Writer
	// Report concludes the run once it has all its games, and gives its verdict's exit code.
	Report func(*store.Run, reuse.Counts) (exit.Code, error)
}

func (o Options) localWorkers() int {
	if o.Cluster != nil {
		return min(o.Workers, o.Cluster.CPUs) // a login node is shared
	}
	return o.Workers
}

type session struct {
	Options
	*store.Writer
	ctx        context.Context
	experiment *experiment.Experiment
	newCourse  func() schedule.Course
	// local plays games in this process. execute gets the run's new games, and
	// retry those that failed before, which need not be neighbours.
	local, execute, retry runner.Executor
	// merging is set when most games are copied and not played.
	merging  bool
	progress *runner.Progress
	counts   reuse.Counts
}

func newSession(ctx context.Context, e *experiment.Experiment, o Options) *session {
	pool := runner.Pool{Workers: o.localWorkers(), Patience: o.Watchdog}
	return &session{
		Options: o, ctx: ctx, experiment: e, local: pool.Play,
		newCourse: func() schedule.Course { return schedule.Shard(schedule.Of(e), o.Shard) },
	}
}

func (s *session) claim() store.Claim {
	return store.Claim{Dir: s.Out, Experiment: s.experiment.Resolved(), Build: s.Build, Shard: s.Shard}
}

// Play plays an experiment into its folder, or what is left of it, and reports on it.
func Play(ctx context.Context, e *experiment.Experiment, o Options) error {
	s := newSession(ctx, e, o)
	claim := s.claim()
	if err := s.startBots(); err != nil {
		return err
	}
	if o.AcceptBuild {
		if err := s.acceptBuild(claim); err != nil {
			return err
		}
	}
	folder, stored, err := s.locate(&claim)
	if err == nil {
		err = s.checkCounter(s.ctx, stored)
	}
	if err == nil && (o.Shard != nil || o.Cluster != nil) {
		claim.BotDigests, err = shards.BotDigests(ctx, e, s.local)
	}
	if err == nil {
		claim.Identical, err = s.findIdentical(stored)
	}
	if err != nil {
		return err
	}
	library := s.library(folder, claim)
	defer library.Close()
	if !o.NoReuse && stored != nil && stored.DropsValidation(claim.Experiment) {
		library.Rescue(stored)
	}
	if err := s.open(claim); err != nil {
		return err
	}
	if o.Cluster != nil {
		s.useCluster()
	}
	s.retry = reuse.Keyed(o.Build.Engine, s.retry)
	if o.NoReuse {
		s.execute = reuse.Keyed(o.Build.Engine, s.execute)
	} else {
		s.execute = library.Before(s.execute)
	}
	return s.complete()
}

// complete plays what is left of a run, writes its report, and frees the folder.
func (s *session) complete() (err error) {
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.play(s.newCourse()); err != nil {
		return err
	}
	// The run has all its games, so jobs or files that are left are only worth a warning.
	if err := slurm.Clear(s.Dir); err != nil {
		s.say(err.Error())
	}
	defer s.answerSignal()()
	var verdict exit.Code
	if err = s.Finish(); err == nil {
		verdict, err = s.Report(s.Run, s.counts)
	}
	if err != nil {
		return fmt.Errorf("%w\nthe games are saved in %s; the same command finishes the run", err, s.Dir)
	}
	return cmp.Or(s.failures(), exit.Silently(verdict))
}

// library looks first in the run's own folder, where a resumed run may have a game's twin.
func (s *session) library(folder string, claim store.Claim) *reuse.Library {
	places := s.Reuse
	if s.Out == "" {
		places = append([]string{store.DefaultRoot}, places...)
	}
	// Each stretch ends in a wait for its last game, which on a cluster is a wait in the queue.
	stretch, haste := int64(max(1<<14, s.Workers<<10)), time.Second
	if s.Cluster != nil {
		stretch, haste = 1<<21, 0
	}
	return &reuse.Library{
		Places: append([]string{folder}, places...), OtherBots: claim.Passed, Engine: s.Build.Engine, Seed: int64(s.experiment.Seed),
		Local: s.local, Say: s.say, Stretch: stretch, Workers: s.localWorkers(), Haste: haste, Reused: &s.counts.Reused,
	}
}

func (s *session) useCluster() {
	submitter := &slurm.Submitter{Options: *s.Cluster, Run: s.Writer, Patience: s.Watchdog, Say: s.say, Reach: func(games int64) {
		// A course's status is of the games that it has seen, and not of those in flight.
		if !s.experiment.Format.StopsEarly {
			s.progress.Reach(games)
		}
	}}
	s.execute = submitter.Play
}

// open holds a claim's folder until Close.
func (s *session) open(claim store.Claim) (err error) {
	s.Writer, err = claim.Open()
	if _, refused := errors.AsType[*store.Refusal](err); refused {
		return err
	} else if err != nil {
		return fmt.Errorf("%w\nno saved game is lost; once the folder can be used, the same command resumes", err)
	}
	s.Players = s.localWorkers()
	tellDamage(s.Log, s.Writer)
	s.execute, s.retry = s.local, s.local
	return nil
}
