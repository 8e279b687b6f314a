package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/runner"
	"github.com/marchlands/marchlands/internal/schedule"
	"github.com/marchlands/marchlands/internal/store"
)

// Sitting is one process's turn at a run, which earlier ones may have begun.
type Sitting struct {
	*store.Writer
	ctx         context.Context
	stopSignals func()
	stderr      io.Writer
	workers     int
}

// Begin opens an experiment's folder and holds it until Close.
func (f *Flags) Begin(cmd *cobra.Command, e store.Experiment) (*Sitting, error) {
	build, err := ThisBuild()
	if err != nil {
		return nil, fmt.Errorf("identifying this executable: %w", err)
	}
	w, err := store.Create(f.Out, e, build)
	if _, refused := errors.AsType[*store.Refusal](err); refused {
		return nil, BadInput(err)
	} else if err != nil {
		return nil, err
	}
	ctx, stop := withSignals(cmd.Context())
	return &Sitting{Writer: w, ctx: ctx, stopSignals: stop, stderr: cmd.ErrOrStderr(), workers: f.Workers}, nil
}

// Play plays and stores those games of a whole schedule that the folder lacks.
// Whatever stops it, the games so far are saved.
func (s *Sitting) Play(games schedule.Batch) error {
	stored := s.Next()
	if s.Manifest.Experiment.TurnTable {
		games = games.WithTurnRows()
	}
	switch {
	case stored < s.Len():
		fmt.Fprintf(s.stderr, "Resuming %s: %d stored games are played again for their turns\n", s.Dir, s.Len()-stored)
	case stored >= games.Len:
		fmt.Fprintf(s.stderr, "All %d games are already in %s\n", stored, s.Dir)
	case stored > 0:
		fmt.Fprintf(s.stderr, "Resuming %s: %d of %d games are already played\n", s.Dir, stored, games.Len)
	default:
		fmt.Fprintf(s.stderr, "Playing %d games into %s\n", games.Len, s.Dir)
	}
	progress := runner.NewProgress(s.stderr, stored, games.Len)
	err := runner.Play(s.ctx, games.From(stored), s.workers, func(record *store.Record) error {
		progress.Step()
		return s.Append(record)
	})
	progress.Close()
	if err := s.Commit(); err != nil {
		return fmt.Errorf("%w\nthe same command resumes from the last games saved", err)
	}
	if err != nil {
		return fmt.Errorf("%w\n%d of %d games are saved in %s\nthe same command resumes", err, s.Next(), games.Len, s.Dir)
	}
	return nil
}

// Failures returns an error if any of the run's games ended in one.
func (s *Sitting) Failures() error {
	count, first := s.Failed()
	if count == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d games ended in errors; the first was game %d: %s", count, s.Len(), first.Game, first.Error)
}

// Close frees the folder.
func (s *Sitting) Close() error {
	s.stopSignals()
	return s.Writer.Close()
}
