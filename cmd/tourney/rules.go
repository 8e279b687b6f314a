package main

import (
	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/cli"
	"github.com/marchlands/marchlands/internal/experiment"
)

func rulesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List the rules and map settings",
		Long:  "List every rule and map setting, by the key that --set takes.",
		Example: `  tourney rules | grep -A1 supply
  tourney rules --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return cli.PrintParameters(cmd.OutOrStdout(), experiment.Settings(), asJSON)
		},
	}
	cli.JSONFlag(cmd, &asJSON)
	return cmd
}
