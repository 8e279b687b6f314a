package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/marchlands/marchlands/internal/present"
	"github.com/marchlands/marchlands/internal/report"
	"github.com/marchlands/marchlands/internal/store"
)

// OpenRun opens the run that a user names by its folder or its manifest.
func OpenRun(path string) (*store.Run, error) {
	if filepath.Base(path) == store.ManifestFile {
		path = filepath.Dir(path)
	}
	run, err := store.Open(path)
	if err != nil {
		return nil, BadInput(fmt.Errorf("%s is not a run's folder: %w", path, err))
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
