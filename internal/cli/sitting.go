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

// Play plays and stores those games of a course that the folder lacks. Whatever
// stops it, the games so far are saved.
func (s *Sitting) Play(course schedule.Course) error {
	if err := s.catchUp(course); err != nil {
		return err
	}
	progress := runner.NewProgress(s.stderr, s.Next(), course.Planned())
	if match, ok := course.(*schedule.Match); ok {
		progress.Status = match.Status
	}
	err := s.follow(course, progress)
	progress.Close()
	if err := s.Commit(); err != nil {
		return fmt.Errorf("%w\nthe same command resumes from the last games saved", err)
	}
	if err != nil {
		return fmt.Errorf("%w\n%d of %d games are saved in %s\nthe same command resumes", err, s.Next(), course.Planned(), s.Dir)
	}
	return nil
}

// catchUp shows a course the games that need no playing, and says what is left.
func (s *Sitting) catchUp(course schedule.Course) error {
	stored, seen := s.Next(), int64(0)
	for _, err := range schedule.Retrace(course, s.Games()) {
		if err != nil {
			return fmt.Errorf("resuming %s: %w", s.Dir, err)
		}
		if seen++; seen > stored {
			break
		}
	}
	planned := fmt.Sprint(course.Planned())
	if s.Manifest.Experiment.Format == store.Match {
		planned = "at most " + planned
	}
	switch {
	case stored < s.Len():
		fmt.Fprintf(s.stderr, "Resuming %s: %d stored games are played again for their turns\n", s.Dir, s.Len()-stored)
	case course.Ahead().Len == 0:
		fmt.Fprintf(s.stderr, "All %d games are already in %s\n", stored, s.Dir)
	case stored > 0:
		fmt.Fprintf(s.stderr, "Resuming %s: %d of %s games are already played\n", s.Dir, stored, planned)
	default:
		fmt.Fprintf(s.stderr, "Playing %s games into %s\n", planned, s.Dir)
	}
	return nil
}

// errEnough ends a batch whose other games the course no longer wants.
var errEnough = errors.New("enough games")

func (s *Sitting) follow(course schedule.Course, progress *runner.Progress) error {
	for games := course.Ahead(); games.Len > 0; games = course.Ahead() {
		if s.Manifest.Experiment.TurnTable {
			games = games.WithTurnRows()
		}
		err := runner.Play(s.ctx, games, s.workers, func(record *store.Record) error {
			onward := course.See(record)
			progress.Step()
			if err := s.Append(record); err != nil || onward {
				return err
			}
			return errEnough
		})
		if err != nil && !errors.Is(err, errEnough) {
			return err
		}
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
