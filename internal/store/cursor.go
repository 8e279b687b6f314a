package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// ColumnName returns the column in which a field of a row is stored.
func ColumnName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
	return name
}

// A cursor steps through the rows of a flat table, until its end or an error.
type cursor[Row any] struct {
	file    *os.File
	columns []*column
	unread  int64
	batch   [rowsPerRead]Row
	values  [rowsPerRead]parquet.Value
	ready   []Row
	err     error
}

func (c *cursor[Row]) open(path string, wanted func(string) bool) {
	if c.file, c.err = os.Open(path); c.err != nil {
		return
	}
	info, err := c.file.Stat()
	if c.fail(err) {
		return
	}
	table, err := parquet.OpenFile(c.file, info.Size(), parquet.SkipPageIndex(true))
	if c.fail(err) {
		return
	}
	c.unread = table.NumRows()
	for field := range reflect.TypeFor[Row]().Fields() {
		// A run from before a column was added has none to read.
		name := ColumnName(field)
		if stored := table.Root().Column(name); stored != nil && (name == "game" || wanted(name)) {
			c.columns = append(c.columns, newColumn(stored.Pages(), c.batch[:], field))
		}
	}
}

func (c *cursor[Row]) fail(err error) bool {
	if err != nil {
		c.err = fmt.Errorf("reading %s: %w", c.file.Name(), err)
	}
	return err != nil
}

func (c *cursor[Row]) next() *Row {
	if len(c.ready) == 0 {
		n := min(c.unread, rowsPerRead)
		if n == 0 || c.err != nil {
			return nil
		}
		for _, column := range c.columns {
			if c.fail(column.fill(c.values[:n])) {
				return nil
			}
		}
		c.ready, c.unread = c.batch[:n], c.unread-n
	}
	row := &c.ready[0]
	c.ready = c.ready[1:]
	return row
}

// close reports no error, as nothing was written.
func (c *cursor[Row]) close() {
	for _, column := range c.columns {
		parquet.Release(column.page)
		_ = column.pages.Close()
	}
	_ = c.file.Close()
}

// A column copies its values into one field of a batch of rows.
type column struct {
	pages  parquet.Pages
	page   parquet.Page
	values parquet.ValueReader
	// set stores values in the rows from first on.
	set func(first int, values []parquet.Value)
}

func (c *column) fill(buffer []parquet.Value) error {
	for filled := 0; filled < len(buffer); {
		if c.page == nil {
			page, err := c.pages.ReadPage()
			if err != nil {
				return err
			}
			c.page, c.values = page, page.Values()
		}
		n, err := c.values.ReadValues(buffer[filled:])
		c.set(filled, buffer[filled:filled+n])
		filled += n
		if errors.Is(err, io.EOF) {
			parquet.Release(c.page)
			c.page = nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func newColumn[Row any](pages parquet.Pages, rows []Row, field reflect.StructField) *column {
	cells := make([]any, len(rows))
	for i := range rows {
		cells[i] = reflect.ValueOf(&rows[i]).Elem().FieldByIndex(field.Index).Addr().Interface()
	}
	c := &column{pages: pages}
	switch cells[0].(type) {
	case *bool:
		c.set = setter(cells, parquet.Value.Boolean)
	case *int32:
		c.set = setter(cells, parquet.Value.Int32)
	case *int64:
		c.set = setter(cells, parquet.Value.Int64)
	case *float64:
		c.set = setter(cells, parquet.Value.Double)
	case **int32:
		c.set = setter(cells, nullable(parquet.Value.Int32))
	case **float64:
		c.set = setter(cells, nullable(parquet.Value.Double))
	case *string:
		c.set = setter(cells, func(v parquet.Value) string { return string(v.ByteArray()) })
	case *[]byte:
		c.set = setter(cells, func(v parquet.Value) []byte { return append([]byte{}, v.ByteArray()...) })
	default:
		panic(fmt.Sprintf("store: cannot scan %s, a %s", field.Name, field.Type))
	}
	return c
}

func setter[T any](cells []any, decode func(parquet.Value) T) func(int, []parquet.Value) {
	return func(first int, values []parquet.Value) {
		for i, v := range values {
			*cells[first+i].(*T) = decode(v)
		}
	}
}

func nullable[T any](decode func(parquet.Value) T) func(parquet.Value) *T {
	return func(v parquet.Value) *T {
		if v.IsNull() {
			return nil
		}
		return new(decode(v))
	}
}
