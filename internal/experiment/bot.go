package experiment

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/marchlands/marchlands/agents"
	"github.com/marchlands/marchlands/internal/bot"
	"github.com/marchlands/marchlands/internal/param"
	"github.com/marchlands/marchlands/internal/store"
	"github.com/marchlands/marchlands/sim"
)

// Player is a built-in agent or a bot, with its parameters set.
type Player interface {
	Parameters() []sim.Parameter
	Summary() string
	New() sim.Agent
}

// A program is a bot, and what a manifest says of it.
type program struct {
	bot.Bot
	stored store.Bot
}

// define makes a player of a base, and of a program if there is one.
func (p *program) define(base string, settings map[string]any) (Player, error) {
	if p == nil {
		return asPlayer(agents.Define(base, settings))
	}
	return asPlayer(p.Define(base, settings))
}

// asPlayer keeps a nil pointer out of the interface.
func asPlayer[P Player](p P, err error) (Player, error) {
	if err != nil {
		return nil, err
	}
	return p, nil
}

// takeProgram makes an agent with a command a bot.
func (d *draft) takeProgram(t *table) {
	if t.values["command"] == nil {
		for key := range t.values {
			if t.program == nil && (key == "dir" || key == "files" || key == "slots" || strings.HasPrefix(key, bot.ParamsPrefix)) {
				d.reject(t.where(key), key, "it is read only for a bot, which needs a command")
				t.take(key)
			}
		}
		return
	}
	p, at := &program{}, t.where("command")
	p.Command, p.Params = d.takeTexts(t, "command", `["python3", "bot.py"]`), map[string]any{}
	p.Dir, _ = filepath.Abs(d.takeDir(t, at)) // without a working folder, the bot will say so as it fails
	s := t.takeSet("slots")
	s.List(&p.Slots, "slots", nil, bot.Slots(), "")
	d.rejectSettings(s.Err(), t, "", nil)
	if len(p.Slots) == 0 && t.values["base"] != nil {
		d.reject(t.where("base"), "base", "a bot with no slots plays whole turns, and leaves its base nothing; name its slots, as slots = [\"tactics\"]")
	} else if len(p.Slots) > 0 && t.values["base"] == nil {
		t.set("base", agents.Names()[0], at)
	}
	p.stored = store.Bot{Command: p.Command, Dir: p.Dir, Slots: p.Slots, Files: map[string]string{}}
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		if name, ok := strings.CutPrefix(key, bot.ParamsPrefix); ok {
			p.Params[name] = d.checkParam(t, key)
			if _, decimal := p.Params[name].(float64); decimal {
				p.stored.Decimals = append(p.stored.Decimals, name)
			}
		}
	}
	for _, path := range d.takeTexts(t, "files", `["bot.py"]`) {
		if err := p.hash(path); err != nil {
			d.reject(t.where("files"), "files", "%v", err)
		}
	}
	// A program named by its path is one of its own files. If it is missing, its games will say so.
	if len(p.Command) > 0 && filepath.Base(p.Command[0]) != p.Command[0] {
		_ = p.hash(p.Command[0])
	}
	t.program = p
}

// takeDir returns the folder that a bot starts in: by default, that of its command's file.
func (d *draft) takeDir(t *table, command origin) string {
	at, given := t.where("dir"), t.take("dir")
	if given == nil {
		return command.resolve(".")
	}
	text, _ := given.(string)
	dir := at.resolve(text)
	if info, err := os.Stat(dir); text == "" || err != nil || !info.IsDir() {
		d.reject(at, "dir", "%q is not a folder; it must be the one that the bot starts in", param.Format(given))
	}
	return dir
}

func (d *draft) takeTexts(t *table, key, example string) (texts []string) {
	value := t.take(key)
	items, _ := value.([]any)
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	if value != nil && (items == nil || len(texts) != len(items)) || key == "command" && (len(texts) == 0 || texts[0] == "") {
		d.reject(t.where(key), key, "it must be a list of texts, as %s; no shell reads it", example)
	}
	return texts
}

// checkParam gives a flag's text the type that it would have in a file.
func (d *draft) checkParam(t *table, key string) any {
	if text, ok := t.values[key].(string); ok && t.where(key).line == 0 {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			t.values[key] = n
		} else if x, ok := param.Number(text); ok {
			t.values[key] = x
		} else if text == "true" || text == "false" {
			t.values[key] = text == "true"
		}
	}
	switch v := t.values[key].(type) {
	case bool, string:
		return v
	case int64, float64:
		if x, _ := param.Number(v); math.Abs(x) <= maxSeed {
			return v
		}
	}
	d.reject(t.where(key), key, "%v is not allowed: it must be text, true or false, or a number that JSON keeps exact", t.values[key])
	return t.values[key]
}

func (p *program) hash(path string) error {
	full := path
	if !filepath.IsAbs(path) {
		full = filepath.Join(p.Dir, path)
	}
	hash, err := store.HashFile(full)
	if err == nil {
		p.stored.Files[path] = hash
	}
	return err
}

// Redefine makes a manifest's agent under other settings. It reads no file.
func Redefine(a store.Agent, settings map[string]any) (Player, error) {
	return programOf(a).define(a.Base, settings)
}

// programOf is nil for a built-in agent.
func programOf(a store.Agent) *program {
	b := a.Bot
	if b == nil {
		return nil
	}
	p := &program{bot.Bot{Command: b.Command, Dir: b.Dir, Slots: b.Slots, Params: map[string]any{}}, *b}
	p.stored.Files = maps.Clone(b.Files)
	for key, value := range a.Parameters {
		if name, ok := strings.CutPrefix(key, bot.ParamsPrefix); ok {
			if x, isNumber := value.(float64); isNumber && !slices.Contains(b.Decimals, name) {
				value = int64(x)
			}
			p.Params[name] = value
		}
	}
	return p
}

// storedProgram reads a manifest's bot. Its files are hashed again, except where
// they are absent: a run is merged and read on machines that lack its bots.
func (d *draft) storedProgram(a store.Agent, at origin) *program {
	p, b := programOf(a), a.Bot
	for path := range b.Files {
		if err := p.hash(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			d.reject(at, "files", "%v", err)
		}
	}
	if len(b.Command) == 0 {
		d.reject(at, "command", "the bot %s has none", a.Name)
	}
	return p
}
