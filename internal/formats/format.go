package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/marchlands/marchlands/internal/analysis/timecourse"
	"github.com/marchlands/marchlands/internal/base/disk"
	"github.com/marchlands/marchlands/internal/base/exit"
	"github.com/marchlands/marchlands/internal/base/heap"
	"github.com/marchlands/marchlands/internal/plan/experiment"
	"github.com/marchlands/marchlands/internal/plan/schedule"
	"github.com/marchlands/marchlands/internal/render/report"
	"github.com/marchlands/marchlands/internal/run/store"
)

// A descriptor is all that is particular to one kind of run. S is its summary.
type descriptor[S summary] struct {
	// Format has its name, its command and its keys.
	experiment.Format
	course  func(*experiment.Experiment) schedule.Course
	analyse func(*store.Run) (S, error)
	report  func(run *store.Run, summary S, command string) *report.Report
	// exitCode is nil if a finished run always exits 0.
	exitCode func(S) exit.Code
}

// A summary is every number of a run's report.
type summary interface {
	WriteTables(*store.Run) error
	WriteJSON(io.Writer) error
	SetDir(string)
}

// Options says how a run is concluded.
type Options struct {
	JSON bool
	// StartBots lets trusted bots play the games to watch. It is for commands that play anyway.
	StartBots bool
}

type concluder func(out io.Writer, run *store.Run, o Options) (exit.Code, error)

// concluders is by the name of the format.
var concluders = map[string]concluder{}

// register makes a format known to the stages that read, play and conclude a run.
func register[S summary](d descriptor[S]) *experiment.Format {
	experiment.Register(&d.Format)
	schedule.Register(&d.Format, d.course)
	concluders[d.Name] = d.conclude
	return &d.Format
}

// Conclude analyses a run, writes its tables and reports, and prints its summary.
// It returns the exit code of the run's verdict.
func Conclude(out io.Writer, run *store.Run, o Options) (exit.Code, error) {
	defer heap.LimitGarbage(50)() // 25 would save a few megabytes at most, and be a fifth slower
	format := experiment.FormatNamed(run.Manifest.Experiment.Format)
	switch {
	case format == nil:
		return exit.BadInput, fmt.Errorf("%s has the format %q, which this release does not know", run.Dir, run.Manifest.Experiment.Format)
	case run.Manifest.Shard != nil:
		return exit.OK, concludeShard(out, run, format, o.JSON)
	case run.Manifest.Experiment.Race != nil && format.Raced != nil:
		return racedConcluders[format.Name](out, run, o)
	}
	return concluders[format.Name](out, run, o)
}

func (d descriptor[S]) conclude(out io.Writer, run *store.Run, o Options) (exit.Code, error) {
	s, err := d.analyse(run)
	if err != nil {
		return exit.Failed, err
	}
	// summary.json is the same wherever the run is kept.
	s.SetDir("")
	err = errors.Join(s.WriteTables(run), run.WriteFile(store.SummaryFile, s.WriteJSON))
	s.SetDir(run.Dir)
	written := d.report(run, s, d.Command)
	if run.Manifest.Experiment.TurnTable && !run.ReadOnly {
		written.AddTimeCourses(timecourse.Analyse(run))
	}
	if err = cmp.Or(err, writeReplays(run, written, o.StartBots), written.Write()); err != nil {
		return exit.Failed, err
	}
	code, show := exit.OK, written.Print
	if d.exitCode != nil {
		code = d.exitCode(s)
	}
	if o.JSON {
		show = s.WriteJSON
	}
	return code, show(out)
}

// concludeShard gives no statistics, since a shard has parts of line-ups.
func concludeShard(out io.Writer, run *store.Run, format *experiment.Format, asJSON bool) error {
	m := run.Manifest
	if asJSON {
		return disk.WriteJSON(out, map[string]any{"run": m.Run, "folder": run.Dir, "shard": m.Shard, "games": m.Games, "complete": m.Complete})
	}
	_, err := fmt.Fprintf(out, "Shard %s has %d games in %s\nFor the results, join all %d shards with `%s merge`.\n",
		m.Shard, m.Games, run.Dir, m.Shard.Count, format.Program())
	return err
}
