package store

import (
	"errors"
	"fmt"
	"io/fs"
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

// intact reports whether a part reads back whole. Its pages carry checksums.
func (p part) intact() bool {
	games := int64(0)
	for _, err := range readTable[Record](p.path) {
		if err != nil {
			return false
		}
		games++
	}
	return games == p.end-p.first
}
