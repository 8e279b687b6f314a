package viewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marchlands/marchlands/internal/base/words"
	"github.com/marchlands/marchlands/internal/game/grid"
	"github.com/marchlands/marchlands/internal/game/overlay"
	"github.com/marchlands/marchlands/internal/game/world"
	"github.com/marchlands/marchlands/internal/plan/experiment"
	"github.com/marchlands/marchlands/internal/plan/schedule"
	"github.com/marchlands/marchlands/internal/run/replay"
	"github.com/marchlands/marchlands/internal/testkit/browser"
	"github.com/marchlands/marchlands/sim"
)

// These are the jobs that a researcher comes to the page with.

func (r reader) check(what, condition string) {
	r.t.Helper()
	r.Await("unpacked()")
	if !browser.Eval[bool](r.Page, "Boolean("+condition+")") {
		r.t.Errorf("%s: false that %s", what, condition)
	}
}

func (r reader) count(selector string) int {
	return browser.Eval[int](r.Page, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

func (r reader) focus(selector string) {
	browser.Eval[any](r.Page, fmt.Sprintf("document.querySelector(%q).focus()", selector))
}

func (r reader) awaitText(selector, want string) {
	r.t.Helper()
	r.Await(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", selector, want))
}

func (r reader) follow(fragment string) {
	browser.Eval[any](r.Page, fmt.Sprintf(`new Promise(done => {
		addEventListener("hashchange", () => done(), {once: true});
		location.hash = %q;
	})`, fragment))
}

func (r reader) clickSector(x, y int) {
	at := browser.Eval[[2]float64](r.Page, fmt.Sprintf(`(scrollTo(0, 0), (({scale, left, top}, box) =>
		[box.left + left + %d.5 * scale, box.top + top + %d.5 * scale])(lens(), document.querySelector("#map").getBoundingClientRect()))`, x, y))
	r.ClickAt(at[0], at[1])
}

// crowd copies its first army many times, and gives that one a made-up reason.
type crowd struct {
	sim.Agent
	sheet *overlay.Sheet
}

const crowdSize, crowdRule = 20, `It stays, <b class="bad">as told</b>.`

func (c *crowd) Watch(sheet *overlay.Sheet) { c.sheet = sheet }

func (c *crowd) Turn(v *sim.View) error {
	n := (*world.Sealed[world.View])(v).Open()
	first := n.Armies[0]
	for len(n.Armies) < crowdSize {
		n.AddArmy(first)
	}
	c.sheet.Reasons = []overlay.Reason{{
		Army: first.ID, Rule: crowdRule, Measure: "steps", Least: true, Chosen: first.At,
		Options: []overlay.Option{{At: first.At + 1, Value: 12345}, {At: first.At, Value: -7}},
	}}
	return nil
}

// openCrowd opens a game of a crowd's, and returns the sector that it stands in.
func (r reader) openCrowd() (x, y int) {
	game := gameOf(r.t, experiment.Request{Agents: []string{"idle", "dominion"}}, 0, "rules.turns=3")
	idle := game.Seats[0].Entrant
	game.Seats[0].Entrant = &schedule.Entrant{Name: "crowd", New: func() sim.Agent { return &crowd{Agent: idle.New()} }}
	rec, chapters := recorded(r.t, game)
	r.open(game)
	at := chapters[0].Frames[0].Armies[0].At
	return at % rec.story.Width, at / rec.story.Width
}

// A move is one army's, as its own agent tells it.
type move struct {
	reason overlay.Reason
	reach  int
	// values has each option as the page should list it.
	values []string
	chosen string
}

// lastMoves returns, by seat, the last move of a turn that had several options.
func lastMoves(game *replay.Game, turn int) map[int]move {
	moves, sheets, watched := map[int]move{}, make([]overlay.Sheet, len(game.Seats)), *game
	watched.Seats = slices.Clone(game.Seats)
	for seat, entrant := range game.Seats {
		watched.Seats[seat].Entrant = &schedule.Entrant{New: func() sim.Agent {
			agent := entrant.New()
			agent.(overlay.Watchable).Watch(&sheets[seat])
			return agent
		}}
	}
	watched.Play(replay.Watcher{Ordered: func(s *world.State, seat int, _ sim.Agent) {
		n, place := s.Nations[seat], (&recorder{state: s}).place
		for _, a := range n.Armies {
			reason := sheets[seat].ReasonOf(a.ID)
			if s.Turn != turn || a.Target == a.At || reason == nil || len(reason.Options) < 2 || reason.Chosen == grid.Nowhere {
				continue
			}
			m := move{reason: *reason, reach: len(slices.Collect(n.LegalMoves(&a).All())), chosen: place(reason.Chosen)}
			for _, option := range reason.Options {
				m.values = append(m.values, place(option.At)+" "+words.Number(option.Value))
			}
			moves[seat] = m
		}
	}})
	return moves
}

// asksWhyArmiesMoved has a move of each classic explained.
func (r reader) asksWhyArmiesMoved() {
	const turn = turns / 2
	for _, pair := range [][]string{{"dominion", "ctp2"}, {"wesnoth", "dumbbot"}, {"xconq", "hybrid"}} {
		game := duel(r.t, pair...)
		moves := lastMoves(game, turn)
		r.open(game)
		for seat, agent := range pair {
			m, ok := moves[seat]
			if !ok {
				r.t.Errorf("no move of %s's has a reason", agent)
				continue
			}
			r.follow(fmt.Sprintf("turn=%d&nation=%d&army=%d", turn, seat, m.reason.Army))
			r.expect(agent+"'s move", "#rule", m.reason.Rule)
			r.expect(agent+"'s move", "#army", fmt.Sprintf("; %d in reach", m.reach))
			r.expect(agent+"'s move", "#options th:last-child", m.reason.Measure)
			r.expect(agent+"'s move", "#options .taken", m.chosen+" ·")
			listed := browser.Eval[[]string](r.Page, `[...document.querySelectorAll("#options tr")].slice(1)
				.map(({cells}) => cells[0].textContent.split(" ")[0] + " " + cells[2].textContent).sort()`)
			if slices.Sort(m.values); !slices.Equal(listed, m.values) {
				r.t.Errorf("%s compared %q, and the page lists %q", agent, m.values, listed)
			}
			picture := r.picture()
			if r.Press("Escape"); r.picture() == picture {
				r.t.Errorf("choosing an army of %s's drew nothing", agent)
			}
		}
	}
}

func (r reader) reachesAllOfAStack() {
	x, y := r.openCrowd()
	r.clickSector(x, y)
	if listed := r.count("#stack button"); listed != crowdSize {
		r.t.Errorf("%d of %d armies are listed", listed, crowdSize)
	}
	r.Click("#stack button:last-child")
	r.expect("choosing the last of a stack", "#details-title", fmt.Sprint("army #", crowdSize))
	r.expect("choosing an army that has no reason", "#army", "gave no reason")
	r.expect("choosing an army that has no reason", "#army", " in reach")
	r.Await(fmt.Sprintf(`location.hash.endsWith("&army=%d")`, crowdSize))

	r.follow("turn=1&army=1")
	r.expect("a rule in markup", "#rule", crowdRule)
	r.expect("the least being best", "#options tr:nth-child(2)", fmt.Sprintf("%d,%d · here · chosen1-7", x, y))
	r.expect("the least being best", "#options tr:nth-child(3)", "212,345")
	r.follow("turn=1&army=999")
	r.expect("a link to no army", "#army", "no such army")
}

func (r reader) followsTheWar() {
	game := gameOf(r.t, experiment.Request{Agents: []string{"hybrid", "idle"}}, 0, "rules.turns=200")
	first := map[world.EventKind]int{}
	game.Play(replay.Watcher{Turn: func(s *world.State, events []world.Event) {
		for _, e := range events {
			if first[e.Kind] == 0 && (e.Kind != world.Captured || e.Use.IsTown()) {
				first[e.Kind] = s.Turn
			}
		}
	}})
	r.open(game)
	r.expect("loading", "#wars", "Nobody is at war")
	r.check("no verdict at the start", `document.querySelector("#why").hidden`)
	r.Press("]")
	r.expect("the key for the next mark", "#turn", fmt.Sprint("Turn ", min(first[world.Captured], first[world.WarBegan])))
	for kind, class := range milestoneKinds {
		r.Click("#milestones ." + class)
		r.expect("a click on the mark of a "+class, "#turn", fmt.Sprint("Turn ", first[kind]))
		if kind != world.Captured {
			r.expect("a click on the mark of a "+class, "#wars", "At war:0hybrid v1idle")
		}
	}
	r.Press("End")
	r.expect("the end", "#why", fmt.Sprintf("idle lost its last on turn %d", first[world.Fell]))
	r.expect("the end", "#wars", "Nobody is at war")

	r.Resize(390, 844)
	r.check("the marks stay small on a phone", `document.querySelector("#milestones .town").offsetWidth < 10`)
	r.Resize(1280, 900)
}

func (r reader) knowsTheAgentsFromTheReport() {
	// Game 5 is not its point's first, which alone has the values in its row.
	r.open(gameOf(r.t, experiment.Request{Source: "aggressiveness", Opponents: []string{"dumbbot"}}, 5))
	r.expect("opening a sweep's game", "#point", "in seat 1, at point 1: aggressiveness = 10")
	r.check("dumbbot is green in any seat", `document.querySelector("#nations .seat").style.background === "rgb(0, 158, 115)"`)

	// wesnoth is pink, which is near violet, and dumbbot is green.
	for want, agents := range map[string][]string{"84, 20, 140": {"dominion", "ctp2"}, "20, 90, 20": {"wesnoth", "ctp2"}, "40, 40, 40": {"wesnoth", "dumbbot"}} {
		r.open(gameOf(r.t, experiment.Request{Agents: agents}, 0, "rules.turns=1"))
		r.Click("#overlays [value=people]")
		r.check("the overlay keeps clear of the nations", fmt.Sprintf(`document.querySelector("#key .ramp").style.background.includes(%q)`, want))
	}
}

func (r reader) usesOnlyTheKeyboard() {
	x, y := r.openCrowd()
	r.focus("#map")
	r.Press("ArrowUp")
	r.expect("an arrow on the map", "#details-title", "Turn 1: sector 10,8")
	r.Press("ArrowRight")
	r.Press("s")
	r.expect("more steps", "#details-title", "Turn 1: sector 11,9")
	r.Press(".")
	r.expect("the key for the next army", "#details-title", "army #1")
	r.Press(",")
	r.expect("the key for the one before", "#details-title", fmt.Sprint("army #", crowdSize))
	r.Press("a")
	r.Press("d")
	r.expect("stepping off and back", "#details-title", fmt.Sprintf("sector %d,%d", x, y))
	r.Press("Enter")
	r.expect("Enter", "#details-title", "army #")

	r.Press("Escape")
	r.Press("+")
	left := browser.Eval[float64](r.Page, "lens().left")
	r.PressShifted("D")
	r.check("Shift and D pan", fmt.Sprint("lens().left < ", left))

	r.focus("#overlays [value=fog]")
	r.Press(" ")
	r.expect("Space on a button", "#overlays [aria-pressed=true]", "Fog")
	r.expect("Space on a button", "#play", "Play")

	r.clickSector(10, 8)
	r.Press("ArrowRight")
	r.expect("an arrow after a click on the map", "#turn", "Turn 2")
}

func (r reader) crossesChapters() {
	game := longGame(r.t)
	r.open(game)
	r.check("a long game has chapters", `document.querySelectorAll("script.frames").length > 1`)
	start := r.picture()
	r.Press("End")
	r.Press("ArrowLeft") // perhaps before the last chapter is unpacked
	r.awaitText("#turn", "Turn 40")
	if r.picture() == start {
		r.t.Error("the last chapter looks like the first")
	}
	r.Press("Home")
	r.Await(`document.querySelector("#turn").textContent === "Turn 1"`)
	if r.picture() != start {
		r.t.Error("the first turn has changed")
	}
}

func (r reader) usesAPhone() {
	r.Resize(390, 844)
	x, y := r.openCrowd()
	r.clickSector(x, y)
	box := func(selector string) string {
		return fmt.Sprintf("document.querySelector(%q).getBoundingClientRect()", selector)
	}
	r.check("nothing covers the controls", `document.querySelector("#tip").hidden && `+box("#details")+".top >= "+box("#transport")+".bottom")
	r.check("the overlays share a screen with the map", box("#overlays")+".bottom <= innerHeight")
	r.check("the page fits", "document.documentElement.scrollWidth <= innerWidth")
	for _, button := range strings.Fields("#back #forward #zoom-in #zoom-out") {
		r.check("a finger fits", box(button)+".width >= 44")
	}
	r.Click("#forward")
	r.expect("Next", "#details-title", "Turn 2: army")
	r.Click("#stack button:last-child")
	r.check("the stack scrolls", `document.querySelector("#stack").scrollTop > 0`)
	r.expect("choosing the last of a stack", "#details-title", fmt.Sprint("army #", crowdSize))
}
