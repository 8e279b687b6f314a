package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const defaultRoot = "results"

// Claim is what a command wants a folder for.
type Claim struct {
	// Dir is empty for the run's own folder under "results".
	Dir        string
	Experiment Experiment
	Build      Build
	Shard      *Shard
}

func (c Claim) manifest() Manifest {
	return Manifest{FormatVersion: FormatVersion, Build: c.Build, Experiment: c.Experiment, Shard: c.Shard}
}

// place names a run and chooses its folder.
func (c Claim) place() (string, Manifest) {
	m, e := c.manifest(), c.Experiment
	// Maps print in key order, and %q keeps keys and values apart.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", identity(m)))
	m.Run = fmt.Sprintf("%s-%x", e.Name, sum[:4])
	if c.Dir != "" {
		return c.Dir, m
	}
	// A run that has changed hands keeps the folder that its first build named.
	for _, r := range c.Candidates() {
		if len(r.Manifest.Earlier) > 0 && len(Differences(r.Manifest, m)) == 0 && !c.ShorterThan(r) {
			return r.Dir, m
		}
	}
	for {
		// A shorter run may neither cut a longer one nor report its games.
		if longer, err := Open(c.folder(m.Run)); err == nil && c.ShorterThan(longer) {
			m.Run = fmt.Sprintf("%s-%d", m.Run, e.length())
		}
		// The build that named a folder may since have handed it over.
		if r, err := Open(c.folder(m.Run)); err != nil || len(r.Manifest.Earlier) == 0 || r.Manifest.Build.Hash == c.Build.Hash {
			return c.folder(m.Run), m
		}
		sum = sha256.Sum256(sum[:])
		m.Run = fmt.Sprintf("%s-%x", e.Name, sum[:4])
	}
}

// ShorterThan says whether a run was given more maps or budget than the claim.
func (c Claim) ShorterThan(r *Run) bool {
	return c.Experiment.length() < r.Manifest.Experiment.length()
}

// folder puts shards a level down, where a glob over all runs does not count
// their games twice.
func (c Claim) folder(run string) string {
	if c.Shard == nil {
		return filepath.Join(defaultRoot, run)
	}
	return filepath.Join(defaultRoot, run+".shards", fmt.Sprintf("%d-of-%d", c.Shard.Index, c.Shard.Count))
}

// Candidates returns the stored runs that a claim might continue: the one in its
// folder, or with none named, those of its name under "results".
func (c Claim) Candidates() (runs []*Run) {
	dirs := []string{c.Dir}
	if c.Dir == "" {
		dirs = nil
		entries, _ := os.ReadDir(defaultRoot) // there may be no runs yet
		for _, entry := range entries {
			if name, shards := strings.CutSuffix(entry.Name(), ".shards"); strings.HasPrefix(name, c.Experiment.Name+"-") && shards == (c.Shard != nil) {
				dirs = append(dirs, c.folder(name))
			}
		}
	}
	for _, dir := range dirs {
		if r, err := Open(dir); err == nil {
			runs = append(runs, r)
		}
	}
	return runs
}
