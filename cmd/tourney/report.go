package main

import (
	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/cli"
	"github.com/marchlands/marchlands/internal/present"
	"github.com/marchlands/marchlands/internal/report"
	"github.com/marchlands/marchlands/internal/store"
)

// conclude analyses a run, writes its reports and prints its summary.
func conclude(cmd *cobra.Command, run *store.Run, asJSON bool) error {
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
		return cli.PrintJSON(cmd.OutOrStdout(), summary)
	}
	return present.Print(cmd.OutOrStdout(), summary)
}
