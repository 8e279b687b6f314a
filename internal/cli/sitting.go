package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/document"
	"github.com/marchlands/marchlands/internal/runner"
	"github.com/marchlands/marchlands/internal/schedule"
	"github.com/marchlands/marchlands/internal/store"
)

// Sitting is one process's turn at a run, which earlier ones may have begun.
type Sitting struct {
	*store.Writer
	// execute plays each batch.
	execute runner.Executor
	// merging is set when most games are copied and not played.
	merging     bool
	progress    *runner.Progress
	ctx         context.Context
	stopSignals func()
	stderr      io.Writer
}

// Begin opens a claim's folder and holds it until Close.
func (f *Flags) Begin(cmd *cobra.Command, claim store.Claim) (*Sitting, error) {
	if f.AcceptBuild {
		if err := f.acceptBuild(cmd, claim); err != nil {
			return nil, err
		}
	}
	w, err := claim.Open()
	if _, refused := errors.AsType[*store.Refusal](err); refused {
		return nil, BadInput(err)
	} else if err != nil {
		return nil, fmt.Errorf("%w\nno saved game is lost; once the folder can be used, the same command resumes", err)
	}
	tellDamage(cmd.ErrOrStderr(), w)
	ctx, stop := withSignals(cmd.Context())
	pool := runner.Pool{Workers: f.Workers, Patience: f.Watchdog}
	return &Sitting{Writer: w, execute: pool.Play, ctx: ctx, stopSignals: stop, stderr: cmd.ErrOrStderr()}, nil
}

func tellDamage(stderr io.Writer, w *store.Writer) {
	for _, name := range w.DamagedFiles {
		fmt.Fprintf(stderr, "%s is damaged or missing\n", filepath.Join(w.Dir, name))
	}
	if w.Damaged > 0 {
		fmt.Fprintf(stderr, "%s has a damaged or missing file, so %d games are played again\n", w.Dir, w.Damaged)
	}
}

// asInput makes the refusal of a folder the user's to mend.
func asInput(err error) error {
	if _, refused := errors.AsType[*store.Refusal](err); refused {
		return BadInput(err)
	}
	return err
}

// Play plays and stores those games of a course that the folder lacks. Whatever
// stops it, the games so far are saved.
func (s *Sitting) Play(course schedule.Course) error {
	if err := s.catchUp(course); err != nil {
		return err
	}
	s.progress = runner.NewProgress(s.stderr, s.Next(), course.Planned())
	if match, ok := course.(*schedule.Match); ok {
		s.progress.Status = match.Status
	}
	if s.merging {
		s.progress.Verb = "Merged"
	}
	err := s.follow(course)
	s.eraseLine() // the bar clears only its own width, and ^C is echoed beyond it
	s.progress.Close()
	if stall, ok := errors.AsType[*runner.Stall](err); ok {
		err = fmt.Errorf("%w\nif it is only slow, allow more with --watchdog; to watch it: %s", err, s.replayCommand(stall.Game))
	}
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
	case course.Planned() == 0 && s.Manifest.Shard != nil:
		fmt.Fprintf(s.stderr, "The run has too few games to give shard %s any\n", s.Manifest.Shard)
	case course.Ahead().Len == 0:
		fmt.Fprintf(s.stderr, "All %d games are already in %s\n", stored, s.Dir)
	case s.merging:
		fmt.Fprintf(s.stderr, "Merging into %s\n", s.Dir)
	case stored > 0:
		fmt.Fprintf(s.stderr, "Resuming %s: %d of %s games are already played\n", s.Dir, stored, planned)
	default:
		fmt.Fprintf(s.stderr, "Playing %s games into %s\n", planned, s.Dir)
	}
	return nil
}

// errEnough ends a batch whose other games the course no longer wants.
var errEnough = errors.New("enough games")

func (s *Sitting) follow(course schedule.Course) error {
	for games := course.Ahead(); games.Len > 0; games = course.Ahead() {
		if s.Manifest.Experiment.TurnTable {
			games = games.WithTurnRows()
		}
		err := s.execute(s.ctx, games, func(record *store.Record) error {
			onward := course.See(record)
			s.progress.Reach(s.Next() + 1)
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
	return fmt.Errorf("%d of %d games ended in errors; the first was game %d: %s\nto see it: %s",
		count, s.Len(), first.Game, first.Error, s.replayCommand(first.Game))
}

func (s *Sitting) replayCommand(game int64) document.Command {
	return document.Command{"tourney", "replay", s.Dir, fmt.Sprint(game), "--trace"}
}

// Close frees the folder.
func (s *Sitting) Close() error {
	s.stopSignals()
	return s.Writer.Close()
}
