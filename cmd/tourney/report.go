package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/cli"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/present"
	"github.com/marchlands/marchlands/internal/report"
	"github.com/marchlands/marchlands/internal/store"
)

func reportCommand() *cobra.Command {
	var asJSON bool
	var anchor string
	cmd := &cobra.Command{
		Use:   "report RUN",
		Short: "Make a run's statistics, plots and report again from its games",
		Long: `Make a run's summary, standings, plots and report again from its stored games.
No game is played. RUN is the run's folder or its manifest.json, and need not
be finished.

Exits 0 once the report is written, whatever it says.`,
		Example: `  tourney report results/siege
  tourney report results/siege --anchor dominion --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := args[0]
			if filepath.Base(dir) == store.ManifestFile {
				dir = filepath.Dir(dir)
			}
			run, err := store.Open(dir)
			if err != nil {
				return cli.BadInput(fmt.Errorf("%s is not a run's folder: %w", dir, err))
			}
			if !cmd.Flags().Changed("anchor") {
				anchor = run.Manifest.Experiment.Anchor
			} else if names := agentNames(run); anchor != "" && !slices.Contains(names, anchor) {
				return cli.BadInput(fmt.Errorf("--anchor: %q is not an agent of this run%s", anchor, param.Suggest(anchor, names)))
			}
			if run, err = store.Tabulate(dir); err != nil {
				return err
			}
			run.Manifest.Experiment.Anchor = anchor
			return conclude(cmd, run, asJSON)
		},
	}
	cmd.Flags().StringVar(&anchor, "anchor", "", "rate the agent `NAME` 0, or with \"\" centre the ratings (default as the run did)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("anchor", func(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		if len(args) == 1 {
			if run, err := store.Open(strings.TrimSuffix(args[0], store.ManifestFile)); err == nil {
				names = agentNames(run)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}))
	cli.JSONFlag(cmd, &asJSON)
	return cmd
}

func agentNames(run *store.Run) (names []string) {
	for _, agent := range run.Manifest.Experiment.Agents {
		names = append(names, agent.Name)
	}
	return names
}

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
		return summary.WriteJSON(cmd.OutOrStdout())
	}
	return present.Print(cmd.OutOrStdout(), summary)
}
