package session

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/marchlands/marchlands/internal/base/words"
	"github.com/marchlands/marchlands/internal/game/schema"
	"github.com/marchlands/marchlands/internal/run/store"
)

// reportBytes is about what a run's plots, page and small tables take.
const reportBytes = 1_500_000

// Estimate is what --dry-run prints.
type Estimate struct {
	Folder string `json:"folder"`
	// Points is nil in a tournament.
	Points *int `json:"points"`
	// Games is the most that it can take, of which Stored are in its folder, Reused are
	// known to be found elsewhere, and Played are left.
	Games      int64 `json:"games"`
	Stored     int64 `json:"stored"`
	Reused     int64 `json:"reused"`
	Played     int64 `json:"played"`
	StopsEarly bool  `json:"stops_early"`
	// Workers is how many games this machine would really play at once.
	Workers int     `json:"workers"`
	Seconds float64 `json:"seconds"`
	// Bytes is nil if under two games were sampled.
	Bytes *int64 `json:"bytes"`
	// Sampled counts the games that ended, and Failed those of them that ended in errors.
	Sampled int `json:"sampled"`
	Failed  int `json:"failed"`
	// GaveUp is set if a game was still going when time ran out. It counts for the time that it had.
	GaveUp bool `json:"gave_up"`

	secondsPerGame, loadSeconds, bytesPerGame float64
}

// measure takes the cost of a game from those that ended, and from the time spent on one that did not.
func (est *Estimate) measure(sample []*schema.Record, abandoned time.Duration) (err error) {
	good := slices.DeleteFunc(slices.Clone(sample), (*schema.Record).Failed)
	est.Sampled, est.Failed, est.GaveUp = len(sample), len(sample)-len(good), abandoned > 0
	if len(sample) > 0 && len(good) == 0 {
		return errors.New("every game of the sample ended in an error")
	}
	seconds, games := abandoned.Seconds(), len(good)
	if est.GaveUp {
		games++
	}
	for _, record := range good {
		seconds += record.Timing.Game
	}
	if est.secondsPerGame = seconds / float64(max(games, 1)); len(good) > 1 {
		est.bytesPerGame, err = store.BytesPerGame(good)
	}
	est.multiply()
	return err
}

func (est *Estimate) multiply() {
	est.Played = max(0, est.Games-est.Stored-est.Reused)
	est.Seconds = est.secondsOn(est.Workers)
	if est.Sampled-est.Failed > 1 {
		est.Bytes = new(reportBytes + int64(est.bytesPerGame*float64(est.Games)))
	}
}

func (est *Estimate) secondsOn(workers int) float64 {
	return est.loadSeconds + est.secondsPerGame*float64(est.Played)/float64(workers)
}

// Stretch makes it the estimate for several runs, which play at most so many games like these, and store so many.
func (est *Estimate) Stretch(runs int, played, stored int64, folder string) {
	est.Games, est.Stored, est.Reused, est.StopsEarly, est.Points, est.Folder = played, 0, 0, true, nil, folder
	est.loadSeconds *= float64(runs)
	if est.multiply(); est.Bytes != nil {
		est.Bytes = new(int64(runs)*reportBytes + int64(est.bytesPerGame*float64(stored)))
	}
}

// Print writes the estimate for people.
func (est *Estimate) Print(out io.Writer) error {
	text, games := "", fmt.Sprint(est.Games)
	if est.Points != nil {
		text = fmt.Sprintf("points  %d\n", *est.Points)
	}
	if est.StopsEarly {
		games = "at most " + games
	}
	if est.Stored > 0 {
		games += fmt.Sprintf(", of which %d are stored", est.Stored)
	}
	roughly, disk := "about", "unknown"
	basis := fmt.Sprintf("The estimates go by a sample of %s", words.Count(est.Sampled, "game"))
	if est.Failed > 0 {
		basis += fmt.Sprintf(", of which %d ended in errors", est.Failed)
	}
	if est.GaveUp {
		roughly, basis = "likely over", basis+", and one that was too slow to wait for: to time some, play with --maps 1"
	}
	if est.Bytes != nil {
		disk = "about " + size(*est.Bytes)
	}
	text += fmt.Sprintf("games   %s\ntime    %s %s on %s of this machine", games, roughly, took(est.Seconds), words.Count(est.Workers, "core"))
	if est.Workers > 1 {
		text += fmt.Sprintf(", or %s on one", took(est.secondsOn(1)))
	}
	text += fmt.Sprintf("\ndisk    %s, in %s\n", disk, est.Folder)
	if est.Reused > 0 {
		text += fmt.Sprintf("reuse   at least %d, which leaves at most %d to play\n", est.Reused, est.Played)
	}
	_, err := fmt.Fprintf(out, "%s%s. Nothing was stored.\n", text, basis)
	return err
}

func size(bytes int64) string {
	if bytes >= 10e9 {
		return words.English.Sprintf("%.0f GB", float64(bytes)/1e9)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

func took(seconds float64) string {
	if days := seconds / (24 * 60 * 60); days >= 4 {
		return words.English.Sprintf("%.0f days", days)
	}
	return (time.Duration(seconds+1) * time.Second).String()
}
