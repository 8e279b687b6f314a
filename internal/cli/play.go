package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/experiment"
	"github.com/marchlands/marchlands/internal/schedule"
)

// Play is the whole of a command that plays an experiment into a run's folder.
func (f *Flags) Play(cmd *cobra.Command, request experiment.Request) (err error) {
	request.Overrides = f.Overrides
	e, err := experiment.Load(request)
	if err != nil {
		return BadInput(err)
	}
	if e.Sweep != nil && request.Format == "" {
		return BadInput(fmt.Errorf("%s is a %s; play it with `%s`", e.Name, e.Format, experiment.Command(e.Format)))
	}
	if f.DryRun {
		return f.estimate(cmd, e)
	}
	sitting, err := f.Begin(cmd, e.Resolved())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sitting.Close()) }()
	course := schedule.Of(e)
	if err := sitting.Play(course); err != nil {
		return err
	}
	if err := sitting.Finish(); err != nil {
		return err
	}
	err = errors.Join(Conclude(cmd.OutOrStdout(), sitting.Run, f.JSON), sitting.Failures())
	if match, ok := course.(*schedule.Match); ok && err == nil {
		return Verdict(match.Decision())
	}
	return err
}
