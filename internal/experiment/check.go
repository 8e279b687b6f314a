package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/marchlands/marchlands/agents"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/mapgen"
	"github.com/marchlands/marchlands/sim"
)

const (
	mapPrefix   = "map."
	rulesPrefix = "rules."

	maxAgents = 1000
	// MaxMaps is as many as an experiment may play.
	MaxMaps      = 100_000_000
	maxNameBytes = 100
	// maxSeed is the largest integer that JSON readers, R and pandas keep exact.
	maxSeed = min(1<<53-1, math.MaxInt)
)

func (d *draft) check() (*Experiment, error) {
	if len(d.agents) > maxAgents {
		return nil, mistake{d.top.at, "agent", fmt.Sprintf("%d agents are over the limit of %d", len(d.agents), maxAgents)}
	}
	e := &Experiment{Name: d.checkName()}
	seeRules := func(p param.Problem) string { return p.Message + "; see `tourney rules`" }
	var err error
	e.Generator, err = mapgen.New(d.top.takeUnder(mapPrefix))
	d.rejectSettings(err, d.top, mapPrefix, seeRules)
	if err == nil && !d.mapsOnly && e.Generator.Nations() != 2 {
		d.reject(d.top.where("map.nations"), "map.nations", "%d is not allowed: a round-robin is played by 2 nations", e.Generator.Nations())
	}
	e.Rules, err = sim.NewRules(d.top.takeUnder(rulesPrefix))
	d.rejectSettings(err, d.top, rulesPrefix, seeRules)

	s := param.NewSet(d.top.values)
	s.Int(&e.Seed, "seed", 1, 0, maxSeed, "the seed of all maps and games")
	s.Int(&e.Maps, "maps", 200, 1, MaxMaps, "how many maps each line-up plays")
	param.Choice(s, &e.Format, "format", RoundRobin, formatNames, "who plays whom")
	s.Bool(&e.TurnTable, "turn_table", false, "also write turns.parquet")
	d.rejectSettings(s.Err(), d.top, "", adviseKey)

	e.Agents = d.checkAgents()
	if err := d.err(); err != nil {
		return nil, err
	}
	return e, nil
}

// adviseKey explains an unknown key outside any known table.
func adviseKey(p param.Problem) string {
	known := []string{"name", "seed", "maps", "format", "turn_table", "agent"}
	for _, s := range Settings() {
		known = append(known, s.Name)
	}
	hint := param.Suggest(p.Key, known)
	if header, _, nested := strings.Cut(p.Key, "."); nested && hint == "" {
		hint = param.Suggest(header, []string{"map", "rules", "agent"})
	}
	return "no such key" + hint + "; an experiment has name, seed, maps, format, turn_table, [map], [rules] and [[agent]]"
}

// Settings lists every rule and map setting by its key in an experiment.
func Settings() []param.Info {
	// The defaults are always valid.
	rules, _ := sim.NewRules(nil)
	generator, _ := mapgen.New(nil)
	var settings []param.Info
	add := func(prefix string, parameters []param.Info) {
		for _, p := range parameters {
			p.Name = prefix + p.Name
			settings = append(settings, p)
		}
	}
	add(rulesPrefix, rules.Parameters())
	add(mapPrefix, generator.Parameters())
	return settings
}

// takeText removes a key whose value must be one line of text.
func (d *draft) takeText(t *table, key string) string {
	value := t.take(key)
	text, isText := value.(string)
	switch {
	case value == nil:
	case !isText:
		d.reject(t.where(key), key, "%v is not allowed: it must be text in quotes", value)
	case strings.TrimSpace(text) == "" || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		d.reject(t.where(key), key, "%q is not allowed: it must be one line of printable text", text)
	default:
		return text
	}
	return ""
}

// checkName holds a name to what every system allows in a folder's name.
func (d *draft) checkName() string {
	const reserved = `/\:*?"<>|`
	name := cmp.Or(d.takeText(d.top, "name"), d.defaultName)
	if strings.ContainsAny(name, reserved) || strings.HasPrefix(name, ".") || len(name) > maxNameBytes {
		d.reject(d.top.where("name"), "name", "%q is not allowed: it names a folder, so it may not start with a dot, hold any of %s or exceed %d bytes",
			name, reserved, maxNameBytes)
	}
	return name
}

func (d *draft) checkAgents() []Agent {
	var checked []Agent
	for _, t := range d.agents {
		a := d.checkAgent(t)
		if a.Name != "" && slices.ContainsFunc(checked, func(b Agent) bool { return b.Name == a.Name }) {
			d.reject(t.where("name"), "name", "there is already an agent named %q; give this one a name of its own", a.Name)
		}
		checked = append(checked, a)
	}
	if len(checked) == 0 || len(checked) == 1 && !checked[0].Mirror {
		d.reject(d.top.at, "", "a round-robin needs at least 2 agents, and this has %d; add one with [[agent]] or --agent", len(checked))
	}
	return checked
}

// agentName is the name that an unchecked agent will have.
func agentName(t *table) string {
	name, _ := t.values["name"].(string)
	base, _ := t.values["base"].(string)
	return cmp.Or(name, base)
}

func (d *draft) checkAgent(t *table) Agent {
	if t.values["name"] == nil && t.values["base"] == nil {
		d.reject(t.at, "", "an agent needs a name or a base; the built-in agents are %s", strings.Join(agents.Names(), ", "))
		return Agent{}
	}
	baseKey := "base"
	if t.values[baseKey] == nil {
		baseKey = "name"
	}
	given := map[string]string{"name": d.takeText(t, "name"), "base": d.takeText(t, "base")}
	a := Agent{Name: cmp.Or(given["name"], given["base"]), Base: given[baseKey]}
	if mirror := t.take("mirror"); mirror != nil {
		s := param.NewSet(map[string]any{"mirror": mirror})
		s.Bool(&a.Mirror, "mirror", false, "also play against itself")
		d.rejectSettings(s.Err(), t, "", nil)
	}
	switch {
	case a.Base == "": // takeText has refused it
	case !slices.Contains(agents.Names(), a.Base):
		d.reject(t.where(baseKey), "", "no agent is called %q%s; an agent's base, or its name if it has none, must be one of %s",
			a.Base, param.Suggest(a.Base, agents.Names()), strings.Join(agents.Names(), ", "))
	default:
		var err error
		a.Spec, err = agents.Define(a.Base, t.values)
		d.rejectSettings(err, t, "", func(p param.Problem) string { return adviseParameter(p, a.Base) })
	}
	return a
}

// adviseParameter says where to find the names that an agent takes.
func adviseParameter(p param.Problem, base string) string {
	return fmt.Sprintf("%s; see `tourney agents %s`", p.Message, base)
}
