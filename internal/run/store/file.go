package store

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"
)

const (
	// rowsPerGroup bounds what a Parquet writer holds in memory.
	rowsPerGroup = 16_384
	pageBytes    = 32 << 10
	rowsPerRead  = 64
)

var compression = &zstd.Codec{Level: zstd.SpeedFastest}

// pageMemory has small chunks, since each column takes one at least, however few its bytes.
var pageMemory = parquet.NewChunkBufferPool(2 << 10)

func writeTable[T any](r *Run, name string, rows []T) error {
	return r.WriteFile(name, func(w io.Writer) error { return EncodeTable(w, rows) })
}

// EncodeTable writes rows as Parquet.
func EncodeTable[T any](w io.Writer, rows []T) error {
	table := newTable[T](w)
	if _, err := table.Write(rows); err != nil {
		return err
	}
	return table.Close()
}

// writerOptions keeps to what every reader has: plain and dictionary encodings, in
// data pages of version 1. Spark 3.2 and fastparquet reject the delta encodings,
// which are the library's default for text, so no column's tag may ask for one.
func writerOptions() []parquet.WriterOption {
	return []parquet.WriterOption{
		parquet.DefaultEncoding(&parquet.Plain), parquet.DataPageVersion(1),
		parquet.Compression(compression), parquet.MaxRowsPerRowGroup(rowsPerGroup), parquet.PageBufferSize(pageBytes),
		parquet.ColumnPageBuffers(pageMemory),
	}
}

func newTable[T any](w io.Writer) *parquet.GenericWriter[T] {
	return parquet.NewGenericWriter[T](w, writerOptions()...)
}

// readTable streams the rows of a Parquet file. It ends at the first error.
func readTable[T any](path string) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		if err := withTable(path, func(file *parquet.File) error { return scanTable(file, yield) }); err != nil {
			yield(nil, fmt.Errorf("reading %s: %w", path, err))
		}
	}
}

// withTable opens a Parquet file for the length of a call.
func withTable(path string, use func(*parquet.File) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	var file *parquet.File
	err = decode(func() (err error) {
		file, err = parquet.OpenFile(f, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		return err
	})
	if err != nil {
		return err
	}
	return use(file)
}

func scanTable[T any](file *parquet.File, yield func(*T, error) bool) error {
	var table *parquet.GenericReader[T]
	err := decode(func() error {
		table = parquet.NewGenericReader[T](file)
		return nil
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
