package store

import (
	"bytes"
	"errors"
	"io/fs"
	"syscall"
)

// Locate returns the folder that Open would use and the games that it holds, or
// why it would be refused. It changes nothing.
func (c Claim) Locate() (folder string, stored int64, err error) {
	dir, m := c.place()
	r, unopened := Open(dir)
	if errors.Is(unopened, fs.ErrNotExist) || errors.Is(unopened, syscall.ENOTDIR) {
		return dir, 0, checkVacant(dir)
	} else if unopened != nil {
		return dir, 0, refuseManifest(unopened)
	}
	stored, err = r.lastPosition()
	return dir, stored, errors.Join(err, checkContinues(r, m))
}

// BytesPerGame estimates from a sample what each game adds to a run's tables. It
// takes the difference that the sample's second half makes, which leaves out the
// tables' headers.
func BytesPerGame(sample []*Record) (float64, error) {
	size := func(records []*Record) (int, error) {
		var games []Game
		var seats []Seat
		var timings []SeatTiming
		var turns []Turn
		for _, r := range records {
			games, seats, turns = append(games, r.Game), append(seats, r.Seats...), append(turns, r.Turns...)
			timings = appendTimings(timings, r)
		}
		var data bytes.Buffer
		err := errors.Join(encodeTable(&data, games), encodeTable(&data, seats), encodeTable(&data, timings), encodeTable(&data, turns))
		return data.Len(), err
	}
	half, halfErr := size(sample[:len(sample)/2])
	whole, err := size(sample)
	return float64(whole-half) / float64(max(1, len(sample)-len(sample)/2)), errors.Join(halfErr, err)
}
