package cli

import (
	"io"

	"github.com/marchlands/marchlands/internal/present"
	"github.com/marchlands/marchlands/internal/report"
	"github.com/marchlands/marchlands/internal/store"
)

// OpenRun opens the run of an argument, which is bad input if there is none.
func OpenRun(path string) (*store.Run, error) {
	run, err := store.OpenNamed(path)
	if err != nil {
		return nil, BadInput(err)
	}
	return run, nil
}

// Conclude analyses a run, writes its reports and prints its summary.
func Conclude(out io.Writer, run *store.Run, asJSON bool) error {
	if run.Manifest.Shard != nil {
		return concludeShard(out, run, asJSON)
	}
	switch run.Manifest.Experiment.Format {
	case store.Sweep:
		return concludeSweep(out, run, asJSON)
	case store.Tune:
		return concludeTuning(out, run, asJSON)
	}
	summary, err := report.Analyse(run)
	if err != nil {
		return err
	}
	if err := report.Write(run, summary); err != nil {
		return err
	}
	if err := present.Tournament(run, summary); err != nil {
		return err
	}
	if asJSON {
		return summary.WriteJSON(out)
	}
	return present.Print(out, summary)
}
