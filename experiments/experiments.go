// Package experiments embeds the ready experiment files, so that an installed
// binary can run them by name.
package experiments

import "embed"

// Files holds NAME.toml for each bundled experiment.
//
//go:embed *.toml
var Files embed.FS
