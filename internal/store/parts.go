package store

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

const (
	partsDir = "parts"
	// A part is Parquet, but is named so that no glob for tables finds it.
	partName = "%012d-%012d.part"
)

// A part holds the folder's games from position first up to end.
type part struct {
	path       string
	first, end int64
}

// parts lists the parts that carry on from the tables without a gap.
func (r *Run) parts() ([]part, error) {
	dir := filepath.Join(r.Dir, partsDir)
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var parts []part
	next := r.Manifest.Games
	for _, entry := range entries {
		p := part{path: filepath.Join(dir, entry.Name())}
		_, err := fmt.Sscanf(entry.Name(), partName, &p.first, &p.end)
		if err == nil && entry.Name() == fmt.Sprintf(partName, next, p.end) {
			parts = append(parts, p)
			next = p.end
		}
	}
	return parts, nil
}

// A census counts games, and those among them that ended in errors.
type census struct {
	games, failed int64
	firstFailed   Game
}

func (c *census) count(record *Record) {
	c.games++
	if record.Failed() {
		if c.failed++; c.failed == 1 {
			c.firstFailed = record.Game
		}
	}
}

// extend counts stored games, if they read back whole and bring the census to
// end. Parquet pages carry checksums, so damage shows as an error.
func (c *census) extend(records iter.Seq2[*Record, error], end int64) bool {
	extended := *c
	for record, err := range records {
		if err != nil {
			return false
		}
		extended.count(record)
	}
	if extended.games != end {
		return false
	}
	*c = extended
	return true
}
