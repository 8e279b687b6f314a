package store

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

const (
	partsDir = "parts"
	// A part is Parquet, but is named so that no glob for tables finds it. The
	// name has a checksum because Parquet's own leave out headers and footer.
	partName = "%012d-%012d-%08x.part"
)

// A part holds the folder's games from position first up to end.
type part struct {
	path       string
	first, end int64
	checksum   uint32
}

// writePart commits the games that start at a position.
func (r *Run) writePart(first int64, records []Record) error {
	var data bytes.Buffer
	if err := encodeTable(&data, records); err != nil {
		return err
	}
	name := fmt.Sprintf(partName, first, first+int64(len(records)), crc32.ChecksumIEEE(data.Bytes()))
	return r.WriteFile(filepath.Join(partsDir, name), func(w io.Writer) error {
		_, err := data.WriteTo(w)
		return err
	})
}

func (p part) games(yield func(*Record, error) bool) {
	data, err := os.ReadFile(p.path)
	if err == nil && crc32.ChecksumIEEE(data) != p.checksum {
		err = fmt.Errorf("%s is damaged; resuming the run plays its games again", p.path)
	}
	if err != nil {
		yield(nil, err)
		return
	}
	readTable[Record](p.path)(yield)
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
		_, err := fmt.Sscanf(entry.Name(), partName, &p.first, &p.end, &p.checksum)
		if err == nil && entry.Name() == fmt.Sprintf(partName, next, p.end, p.checksum) {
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
	// maps is how many the main stage has reached.
	maps int64
}

func (c *census) count(record *Record) {
	c.games++
	if record.Game.Stage == StageMain {
		c.maps = record.Game.Map + 1
	}
	if record.Failed() {
		if c.failed++; c.failed == 1 {
			c.firstFailed = record.Game
		}
	}
}

// extend counts stored games, if they read back whole and bring the census to
// end.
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
