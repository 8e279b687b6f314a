package effects

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/marchlands/marchlands/agents"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/store"
)

// BestFile holds a tuning's result, as an agent.
const BestFile = "best.toml"

// tunedAgent lays the tuned values over the subject's given settings. It drops
// what the result does not read, rules and maps included, since an agent's file
// may not have them.
func (t *Tuning) tunedAgent(e store.Experiment) (map[string]any, error) {
	settings := map[string]any{}
	maps.Copy(settings, e.Given)
	for i, a := range t.Vary {
		settings[a.Parameter] = t.Validation.Values[i]
	}
	base := e.Agents[0].Base
	_, err := agents.Define(base, settings)
	problems, _ := errors.AsType[param.Problems](err)
	for _, p := range problems {
		if p.Unknown || p.Unread {
			delete(settings, p.Key)
		}
	}
	spec, err := agents.Define(base, settings)
	if err != nil {
		return nil, fmt.Errorf("this release cannot make the agent that was tuned in %s: %w", t.Dir, err)
	}
	// The digest lets the results of two tunings meet under names of their own.
	agent := map[string]any{"base": base, "name": fmt.Sprintf("%s-tuned-%.4s", base, t.ResultsDigest)}
	for _, p := range spec.Parameters() {
		if settings[p.Name] != nil {
			agent[p.Name] = p.Value
		}
	}
	return agent, nil
}

// writeAgent leaves no file from a smaller budget beside a report that has none.
func (t *Tuning) writeAgent(run *store.Run) error {
	if t.Agent == nil {
		return os.RemoveAll(filepath.Join(run.Dir, BestFile))
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "# Tuned in %d games, with results digest %s.\n# Verdict against the starting point on %d fresh maps: %s.\n",
		t.Games, t.ResultsDigest, t.Validation.Maps, t.Validation.Verdict)
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(t.Agent)), func(key string) bool { return key == "name" || key == "base" })
	for _, key := range slices.Insert(keys, 0, "name", "base") {
		// The library would quote a dotted key, or nest it.
		line, err := toml.Marshal(map[string]any{"key": t.Agent[key]})
		if err != nil {
			return err
		}
		text.WriteString(strings.Replace(string(line), "key", key, 1))
	}
	return run.WriteFile(BestFile, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}
