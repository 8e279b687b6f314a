package cli

import (
	"errors"
	"io"

	"github.com/marchlands/marchlands/internal/store"
)

func concludeSweep(io.Writer, *store.Run, bool) error {
	return errors.New("the games are stored, but this kind of run has no report yet")
}
