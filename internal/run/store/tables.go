package store

import (
	"cmp"
	"errors"
	"io"

	"github.com/marchlands/marchlands/internal/base/heap"
	"github.com/marchlands/marchlands/internal/base/scrub"
	"github.com/marchlands/marchlands/internal/game/schema"
)

// Tabulate opens a run for its report, and first moves the games of an unfinished one from its
// parts into its tables. It leaves as it is a run that is still playing, or that this
// user may only read.
func Tabulate(dir string) (*Run, error) {
	r, err := Open(dir)
	if err == nil {
		if r.ReadOnly = readOnly(dir); r.ReadOnly {
			return r, nil
		}
		err = r.CheckOwn()
	}
	if err != nil || r.Manifest.Complete {
		return r, err
	}
	lock, err := lockFolder(dir)
	if errors.Is(err, ErrBusy) || forbidden(err) {
		return r, nil
	} else if err != nil {
		return nil, err
	}
	if r, err = Open(dir); err == nil { // it may have moved on before the lock was had
		err = r.foldParts()
	}
	return r, errors.Join(err, lock.Unlock())
}

func (r *Run) foldParts() error {
	parts, err := r.parts()
	if err != nil || len(parts) == 0 {
		return err
	}
	if err := r.writeTables(); err != nil {
		return err
	}
	r.Manifest.Games = parts[len(parts)-1].end
	if err := r.writeManifest(); err != nil {
		return err
	}
	return r.removeParts(partsDir, nil)
}

// writeTables builds the tables from every stored game. The caller then writes
// the manifest.
func (r *Run) writeTables() error {
	defer heap.LimitGarbage(25)()
	return r.replaceTable(gamesFile, func(games io.Writer) error {
		return r.replaceTable(seatsFile, func(seats io.Writer) error {
			return r.replaceTable(timingsFile, func(timings io.Writer) error {
				return r.replaceCounters(func(counters io.Writer) error {
					return r.encodeTables(games, seats, timings, counters)
				})
			})
		})
	})
}

func (r *Run) encodeTables(gamesOut, seatsOut, timingsOut, countersOut io.Writer) error {
	gamesTable, seatsTable, timingsTable := newTable[schema.Game](gamesOut), newTable[schema.Seat](seatsOut), newTable[SeatTiming](timingsOut)
	countersTable := newTable[SeatCounter](countersOut)
	var games []schema.Game
	var seats []schema.Seat
	var timings []SeatTiming
	var counters []SeatCounter
	flush := func() error {
		_, gamesErr := gamesTable.Write(games)
		_, seatsErr := seatsTable.Write(seats)
		_, timingsErr := timingsTable.Write(timings)
		_, countersErr := countersTable.Write(counters)
		games, seats, timings, counters = games[:0], seats[:0], timings[:0], counters[:0]
		return cmp.Or(gamesErr, seatsErr, timingsErr, countersErr)
	}
	for record, err := range r.Timed() {
		if err != nil {
			return err
		}
		record.Label(r.Manifest.Run)
		if r.Manifest.FormatVersion > 1 && record.Game.Race == "" { // a game from version 1, which kept too much
			record.Game.Error, record.Timing.Host = scrub.Paths(record.Game.Cause(), scrub.Real(r.Dir)), scrub.Host(record.Timing.Host)
		}
		games, seats, timings = append(games, record.Game), append(seats, record.Seats...), appendTimings(timings, record)
		counters = appendCounters(counters, record)
		if len(games) == rowsPerRead {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return cmp.Or(flush(), gamesTable.Close(), seatsTable.Close(), timingsTable.Close(), countersTable.Close())
}
