package session

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/marchlands/marchlands/internal/base/scrub"
	"github.com/marchlands/marchlands/internal/game/schema"
	"github.com/marchlands/marchlands/internal/run/store"
)

// say writes a line over the progress bar, if there is one.
func (s *session) say(line string) {
	s.eraseLine()
	fmt.Fprintln(s.Log, scrub.Controls(line))
}

// eraseLine uses spaces, since not every Windows console reads escape codes.
func (s *session) eraseLine() {
	if f, ok := s.Log.(*os.File); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			fmt.Fprintf(f, "\r%*s\r", width-1, "")
		}
	}
}

func tellDamage(stderr io.Writer, w *store.Writer) {
	for _, name := range w.DamagedFiles {
		fmt.Fprintf(stderr, "%s is damaged or missing\n", filepath.Join(w.Dir, name))
	}
	if w.Damaged > 0 {
		fmt.Fprintf(stderr, "%s has a damaged or missing file, so %d games are played again\n", w.Dir, w.Damaged)
	}
}

// tellFirstError shows each agent's first error as it happens.
func (s *session) tellFirstError(record *schema.Record, told map[string]bool) {
	var agent string
	if culprit := record.Culprit(); culprit != nil {
		agent = culprit.Agent
	}
	if record.Failed() && !told[agent] {
		told[agent] = true
		s.say(fmt.Sprintf("Game %d ended in an error: %s", record.Game.Game, record.Game.Cause()))
	}
}

// failures returns an error if any of the run's games ended in one.
func (s *session) failures() error {
	count, first := s.Failed()
	if count == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d games ended in errors; the first was game %d: %s\nto see it: %s%s\nthe same command plays the failed games again",
		count, s.Len(), first.Game, first.Cause(), s.replayCommand(first.Game), s.logHint())
}

func (s *session) logHint() string {
	log := filepath.Join(s.Dir, store.LogFile)
	if _, err := os.Stat(log); err != nil {
		return ""
	}
	return "\nwhat the bot printed is in " + log + ", which is not for sharing"
}

func (s *session) replayCommand(game int64) string {
	return scrub.Command([]string{"tourney", "replay", s.Dir, fmt.Sprint(game), "--trace"})
}

// answerSignal says why a run that has all its games goes on after a signal, until stop is called.
func (s *session) answerSignal() (stop func()) {
	said := make(chan struct{})
	cancel := context.AfterFunc(s.ctx, func() {
		defer close(said)
		s.say("Every game is saved; finishing the tables and the report. To stop without them, wait two seconds and signal again.")
	})
	return func() {
		if !cancel() {
			<-said
		}
	}
}
