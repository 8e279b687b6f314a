package viewer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/marchlands/marchlands/internal/run/replay"
	"github.com/marchlands/marchlands/internal/testkit/browser"
)

// reader uses the viewer as a person would.
type reader struct {
	*browser.Page
	t *testing.T
}

// One browser serves every check, since starting it costs more than they do.
func TestThePageInChromium(t *testing.T) {
	r := reader{browser.Start(t), t}
	r.usesTheControls()
	r.triesEveryOverlay()
	r.followsAnAgentThatLooksAhead()
	r.asksWhyArmiesMoved()
	r.reachesAllOfAStack()
	r.followsTheWar()
	r.knowsTheAgentsFromTheReport()
	r.usesOnlyTheKeyboard()
	r.crossesChapters()
	r.usesAPhone()
	r.readsMarkupAsText()
	if len(r.Errors)+len(r.Requests) > 0 {
		t.Errorf("errors: %q\nrequests: %q", r.Errors, r.Requests)
	}
}

func (r reader) open(game *replay.Game) {
	path := filepath.Join(r.t.TempDir(), "game.html")
	// The script is a module, so the test must be let in to blank an overlay, aim at a sector or wait for a chapter.
	page := strings.Replace(string(pageOf(r.t, game)), "buildNations();", "Object.assign(window, {OVERLAYS, lens, unpacked: () => !waiting}); buildNations();", 1)
	must(r.t, os.WriteFile(path, []byte(page), 0o666))
	// The last page may be about to change its address, which Open could take for this one's arrival.
	browser.Eval[any](r.Page, "void (history.replaceState = () => {})")
	r.Open(path)
	r.Await("document.body.dataset.ready")
}

// picture is a hash of the map's pixels.
func (r reader) picture() int {
	r.Await("unpacked()")
	return browser.Eval[int](r.Page, `(map => new Int32Array(map.getContext("2d").getImageData(0, 0, map.width, map.height).data.buffer)
		.reduce((hash, pixel) => Math.imul(hash ^ pixel, 16777619) ^ hash >>> 15, 0))(document.querySelector("#map"))`)
}

// pictureWithout is the picture under an overlay that paints nothing. It may still
// differ from the true map, by hiding what the nation did not know.
func (r reader) pictureWithout(overlay string) int {
	browser.Eval[any](r.Page, fmt.Sprintf(`window.kept = OVERLAYS.%[1]s;
		void (OVERLAYS.%[1]s = {...kept, draw: undefined, wash: kept.wash && (() => () => undefined)})`, overlay))
	defer browser.Eval[any](r.Page, fmt.Sprintf("void (OVERLAYS.%s = kept)", overlay))
	r.Click("#overlays [value=none]") // the land is painted again only when the view changes
	r.Click(fmt.Sprintf("#overlays [value=%s]", overlay))
	return r.picture()
}

func (r reader) expect(after, selector, want string) {
	r.t.Helper()
	r.Await("unpacked()")
	if got := r.Text(selector); !strings.Contains(got, want) {
		r.t.Errorf("after %s, %s reads %q, want %q", after, selector, got, want)
	}
}

func (r reader) usesTheControls() {
	r.open(duel(r.t, "dominion", "dumbbot"))
	r.expect("loading", "#events-title", "turn 1")
	picture, table := r.picture(), r.Text("#nations")

	r.Click("#slider")
	r.expect("a click halfway along the slider", "#turn", fmt.Sprint("Turn ", turns/2+1))
	if r.picture() == picture || r.Text("#nations") == table {
		r.t.Error("the map or the table did not follow the slider")
	}
	r.Click("#forward")
	r.expect("forward", "#turn", fmt.Sprint("Turn ", turns/2+2))
	r.Press("ArrowLeft")
	r.expect("the left arrow", "#turn", fmt.Sprint("Turn ", turns/2+1))

	for _, keys := range [][2]string{{"m", "m"}, {"+", "-"}} {
		picture = r.picture()
		if r.Press(keys[0]); r.picture() == picture {
			r.t.Errorf("the key %s changed nothing", keys[0])
		}
		r.Press(keys[1])
	}
	r.Hover("#map")
	r.expect("pointing at the map", "#tip", " · ")

	r.Press("Home")
	r.Click("#play")
	r.Await(`document.querySelector("#slider").value > 1`)
	r.expect("play", "#play", "Pause")
	r.Press(" ")
	r.expect("the space bar", "#play", "Play")

	r.Press("End")
	r.Press("ArrowLeft")
	r.Click("#play")
	r.Await(`document.querySelector("#turn").textContent === "The end"`)
	r.expect("playing to the end", "#play", "Play")
	r.expect("playing to the end", "#events", "has rank 1")

	r.Await(`location.hash.startsWith("#turn=` + fmt.Sprint(turns+1) + `&")`)
	browser.Eval[string](r.Page, `location.hash = "turn=7&nation=1&overlay=field"`)
	r.Await(`document.querySelector("#turn").textContent === "Turn 7"`)
	r.expect("following a link", "#overlays [aria-pressed=true]", "DumbBot's field")
}

func (r reader) triesEveryOverlay() {
	own := map[string][]string{
		"dominion": {"desirability"},
		"ctp2":     {"goals", "threat"},
		"dumbbot":  {"field"},
		"wesnoth":  {"desirability", "important"},
		"xconq":    {"desirability", "logistics"},
		"idle":     {},
	}
	for _, pair := range [][]string{{"dominion", "ctp2"}, {"wesnoth", "dumbbot"}, {"xconq", "idle"}} {
		r.open(duel(r.t, pair...))
		for seat, agent := range pair {
			r.Click("#slider")
			r.Click(fmt.Sprintf("#nations [data-seat='%d'] button", seat))
			offered := browser.Eval[[]string](r.Page, `[...document.querySelectorAll("#overlays button")].map(button => button.value)`)
			want := slices.Concat([]string{"none", "fog", "supply", "people"}, own[agent])
			if !slices.Equal(slices.Sorted(slices.Values(offered)), slices.Sorted(slices.Values(want))) {
				r.t.Errorf("%s has the overlays %v, want %v", agent, offered, want)
			}
			drawn := map[int]string{}
			for _, overlay := range offered {
				r.Click(fmt.Sprintf("#overlays [value=%s]", overlay))
				picture := r.picture()
				if twin, seen := drawn[picture]; seen {
					r.t.Errorf("for %s, %s looks the same as %s", agent, overlay, twin)
				}
				drawn[picture] = overlay
				r.Hover("#map") // an error in its tip would be noted
				if overlay != "none" && overlay != "fog" && r.pictureWithout(overlay) == picture {
					r.t.Errorf("for %s, %s draws nothing of its own", agent, overlay)
				}
			}
		}
	}
}

// lookahead has nothing to show until it first decides, and then changes its parts.
func (r reader) followsAnAgentThatLooksAhead() {
	r.open(duel(r.t, "lookahead", "idle"))
	for _, overlay := range browser.Eval[[]string](r.Page, `[...document.querySelectorAll("#overlays button")].map(button => button.value)`) {
		r.Click(fmt.Sprintf("#overlays [value=%s]", overlay))
		r.Press("Home")
		for range turns {
			r.Press("ArrowRight") // an error in drawing would be noted
		}
	}
	r.Click("#overlays [value=weighed]")
	r.Press("ArrowLeft")
	r.expect("a decision", "#key", "With one change")
	r.Press("Home")
	r.expect("no decision yet", "#about", "did not work this out")
}

func (r reader) readsMarkupAsText() {
	const name = `</script></title><b class="bad">"&amp;<img src=x.png>`
	game := failingGame(r.t)
	game.Seats[0].Name = name + strings.Repeat("long", 30)
	r.open(game)
	r.Resize(360, 700)
	r.Press("End")
	r.Hover("#curves svg")
	for _, selector := range []string{"title", "h1", "#nations", "#mind", "#tip"} {
		r.expect("naming an agent in markup", selector, name)
	}
	r.expect("an agent's failure", "#outcome", "<b>gave up</b>")
	r.expect("an agent's failure", "#events", "<b>gave up</b>")
	if n := browser.Eval[int](r.Page, `document.querySelectorAll(".bad, img").length`); n > 0 {
		r.t.Errorf("a name made %d elements", n)
	}
	if extra := browser.Eval[int](r.Page, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra > 0 {
		r.t.Errorf("on a phone the page is %d pixels too wide", extra)
	}
}
