package cli

import (
	"encoding/json"
	"io"

	"github.com/marchlands/marchlands/internal/effects"
	"github.com/marchlands/marchlands/internal/store"
)

func concludeSweep(out io.Writer, run *store.Run, _ bool) error {
	reading, err := effects.Read(run)
	if err != nil {
		return err
	}
	if err := reading.WriteTables(run); err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(reading)
}
