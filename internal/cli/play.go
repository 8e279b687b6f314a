package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/experiment"
	"github.com/marchlands/marchlands/internal/schedule"
	"github.com/marchlands/marchlands/internal/store"
)

// Play is the whole of a command that plays an experiment into a run's folder.
func (f *Flags) Play(cmd *cobra.Command, request experiment.Request) (err error) {
	if err := f.checkExecutor(cmd); err != nil {
		return BadInput(err)
	}
	request.Overrides = f.Overrides
	e, err := experiment.Load(request)
	if err != nil {
		return BadInput(err)
	}
	if e.Sweep != nil && request.Format == "" {
		return BadInput(fmt.Errorf("%s is a %s; play it with `%s`", e.Name, e.Format, experiment.Command(e.Format)))
	}
	if e.Format == store.Tune && f.Shard != nil {
		return BadInput(errors.New("--shard: each generation of a tuning needs the one before, so it cannot be split ahead; use --executor slurm"))
	}
	build, err := ThisBuild()
	if err != nil {
		return fmt.Errorf("identifying this executable: %w", err)
	}
	claim := store.Claim{Dir: f.Out, Experiment: e.Resolved(), Build: build, Shard: f.Shard}
	course := schedule.Shard(schedule.Of(e), f.Shard)
	if f.DryRun {
		return f.estimate(cmd, claim, e, course)
	}
	sitting, err := f.Begin(cmd, claim)
	if err != nil {
		return err
	}
	f.useCluster(sitting)
	return sitting.see(course, cmd.OutOrStdout(), f.JSON)
}

// see sees a course through to its report, and closes the sitting.
func (s *Sitting) see(course schedule.Course, out io.Writer, asJSON bool) (err error) {
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.Play(course); err != nil {
		return err
	}
	// What is left is safe to kill, and quick to do again.
	s.stopSignals()
	s.leaveCluster()
	if err = s.Finish(); err == nil {
		err = Conclude(out, s.Run, asJSON)
	}
	if err != nil {
		return fmt.Errorf("%w\nthe games are saved in %s; the same command finishes the run", err, s.Dir)
	}
	if err := s.Failures(); err != nil {
		return err
	}
	if match, ok := course.(*schedule.Match); ok {
		return Verdict(match.Decision())
	}
	return nil
}
