// Tourney plays tournaments between classic strategy-game algorithms and
// stores the results as Parquet tables and plots.
package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/marchlands/marchlands/internal/cli"
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "tourney",
		Short: "Play tournaments between classic strategy-game algorithms",
	}
	root.AddCommand(runCommand(), matchCommand(), replayCommand(), verifyCommand(), mapCommand(), agentsCommand(), rulesCommand(), benchCommand(), healthCommand())
	return cli.Execute(root, args, stdout, stderr)
}
