package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"
)

const (
	// rowsPerGroup bounds what a Parquet writer holds in memory.
	rowsPerGroup = 16_384
	pageBytes    = 32 << 10
	rowsPerRead  = 256
)

var compression = &zstd.Codec{Level: zstd.SpeedFastest}

// WriteFile writes a file of the run whole or not at all: aside, synced, then
// renamed. The name may include a folder, as in "plots/standings.svg".
func (r *Run) WriteFile(name string, write func(io.Writer) error) error {
	path := filepath.Join(r.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// One fixed name aside, so that a write cut short leaves nothing for long.
	aside := path + ".tmp"
	f, err := os.Create(aside)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(f)
	if err = write(buffer); err == nil {
		err = cmp.Or(buffer.Flush(), f.Sync())
	}
	if err = cmp.Or(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(aside))
	}
	if err := os.Rename(aside, path); err != nil {
		return err
	}
	// Or a reboot could undo the rename, yet keep the removal of parts that follows it.
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder reports no error, as Windows and some network disks cannot do it.
func syncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_, _ = f.Sync(), f.Close()
	}
}

// WriteTable writes rows as a Parquet file of the run.
func WriteTable[T any](r *Run, name string, rows []T) error {
	return r.WriteFile(name, func(w io.Writer) error { return encodeTable(w, rows) })
}

func encodeTable[T any](w io.Writer, rows []T) error {
	table := newTable[T](w)
	if _, err := table.Write(rows); err != nil {
		return err
	}
	return table.Close()
}

func newTable[T any](w io.Writer) *parquet.GenericWriter[T] {
	return parquet.NewGenericWriter[T](w,
		parquet.Compression(compression),
		parquet.MaxRowsPerRowGroup(rowsPerGroup),
		parquet.PageBufferSize(pageBytes))
}

// readTable streams the rows of a Parquet file. It ends at the first error.
func readTable[T any](path string) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		if err := scanTable(path, yield); err != nil {
			yield(nil, fmt.Errorf("reading %s: %w", path, err))
		}
	}
}

func scanTable[T any](path string, yield func(*T, error) bool) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	var table *parquet.GenericReader[T]
	err = decode(func() error {
		file, err := parquet.OpenFile(f, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		if err == nil {
			table = parquet.NewGenericReader[T](file)
		}
		return err
	})
	if err != nil {
		return err
	}
	defer table.Close()
	for {
		// Fresh rows each time: the reader would write through old pointers.
		rows := make([]T, rowsPerRead)
		var n int
		err := decode(func() (err error) {
			n, err = table.Read(rows)
			return err
		})
		for i := range n {
			if !yield(&rows[i], nil) {
				return nil
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
