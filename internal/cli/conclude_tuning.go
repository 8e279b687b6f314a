package cli

import (
	"io"

	"github.com/marchlands/marchlands/internal/effects"
	"github.com/marchlands/marchlands/internal/present"
	"github.com/marchlands/marchlands/internal/store"
)

func concludeTuning(out io.Writer, run *store.Run, asJSON bool) error {
	summary, err := effects.AnalyseTuning(run)
	if err != nil {
		return err
	}
	if err := summary.Write(run); err != nil {
		return err
	}
	if err := present.Tuning(run, summary); err != nil {
		return err
	}
	if asJSON {
		return summary.WriteJSON(out)
	}
	return present.PrintTuning(out, run, summary)
}
