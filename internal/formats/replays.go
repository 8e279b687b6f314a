package formats

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/marchlands/marchlands/internal/game/world"
	"github.com/marchlands/marchlands/internal/render/report"
	"github.com/marchlands/marchlands/internal/render/viewer"
	"github.com/marchlands/marchlands/internal/run/replay"
	"github.com/marchlands/marchlands/internal/run/store"
)

const (
	// replayBudget is spent by estimates, so that one folder always gives the same report.
	replayBudget = time.Second
	// replayDeadline is for when they are far out, as after an agent has been made slower.
	replayDeadline = 10 * time.Second
	// recordingCost is the viewer's, for one nation's view of one sector on one turn.
	recordingCost = 500 * time.Nanosecond
)

// writeReplays gives the report's games to watch their pages, as far as the budget goes.
// A game that cannot have one keeps its command, and never fails the report.
func writeReplays(run *store.Run, r *report.Report, startBots bool) error {
	if run.ReadOnly {
		return nil
	}
	files, err := replayFiles(run, r.GamesToWatch())
	if err != nil {
		return err
	}
	offers := replay.Offers(run, r.GamesToWatch(), startBots)
	left, deadline := replayBudget, time.Now().Add(replayDeadline)
	for _, number := range r.GamesToWatch() {
		file := files[number]
		kept, err := run.HasOwn(file)
		if err != nil {
			return err
		}
		offer, found := offers[number]
		switch {
		case !found:
			offer.Barred = replay.ErrUnknown
		case costOf(offer.Game) > left:
			offer.Barred = cmp.Or(offer.Barred, replay.ErrLate)
		case kept || offer.Barred == nil:
			left -= costOf(offer.Game)
		}
		if !kept {
			err = writeReplay(run, file, offer, deadline)
		}
		if err == nil {
			r.LinkReplay(number, file)
		} else {
			r.ExcuseReplay(number, err.Error())
		}
	}
	current := slices.Collect(maps.Values(files))
	return run.RemoveStale(store.WatchDir, func(file string) bool { return slices.Contains(current, file) })
}

// replayFiles names some games' pages. A hash of its digests ties each to the stored game,
// so a page that is there can stay, even under a build that could not play it.
func replayFiles(run *store.Run, numbers []int64) (map[int64]string, error) {
	files := map[int64]string{}
	for record, err := range run.Games() {
		if err != nil {
			return nil, err
		}
		if number := record.Game.Game; slices.Contains(numbers, number) {
			files[number] = fmt.Sprintf("%s/game-%d-%08x.html", store.WatchDir, number, uint32(record.Fold(0, "")))
		}
		if !slices.ContainsFunc(numbers, func(number int64) bool { return files[number] == "" }) {
			break
		}
	}
	return files, nil
}

// costOf adds the cost of recording a game to the time that it took in its run.
func costOf(g *replay.Game) time.Duration {
	land := (*world.Sealed[world.Board])(g.Board).Open()
	views := land.Width * land.Height * len(g.Seats) * int(g.Stored.Game.Turns)
	return time.Duration(g.Stored.Timing.Game*float64(time.Second)) + time.Duration(views)*recordingCost
}

func writeReplay(run *store.Run, file string, offer replay.Offer, deadline time.Time) error {
	var page pieces
	err := offer.Play(deadline, func(g *replay.Game) error {
		g.Report = "../../" + store.PageFile + "#games-to-watch"
		return viewer.Write(&page, g)
	})
	if err != nil {
		return err
	}
	err = run.WriteFile(file, func(w io.Writer) error {
		_, err := io.Copy(w, io.MultiReader(page...))
		return err
	})
	if _, inTheWay := errors.AsType[*store.Refusal](err); inTheWay {
		return fmt.Errorf("%s is not as the run wrote it", file)
	} else if err != nil {
		return fmt.Errorf("%s could not be written", file)
	}
	return nil
}

// pieces holds a page until its game proves to be the stored one. A buffer that
// doubles would set the run's peak memory.
type pieces []io.Reader

func (p *pieces) Write(data []byte) (int, error) {
	*p = append(*p, bytes.NewReader(bytes.Clone(data)))
	return len(data), nil
}
