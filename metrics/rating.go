package metrics

import (
	"iter"
	"math"
	"slices"
)

const eloPerLogit = 400 / math.Ln10

// NoAnchor asks [Rate] to centre the ratings on 0.
const NoAnchor = -1

// Outcome is one game between two players, numbered from 0. A game among more
// players is one Outcome for every two of them.
type Outcome struct {
	A, B   int
	Result float64 // A's: 1 for a win, 0.5 for a draw, 0 for a loss
}

// Rating is one player's strength on the Elo scale.
type Rating struct {
	pool            int
	elo, margin     float64
	hasLow, hasHigh bool
}

// Pool numbers, from 1, the groups of players that games link directly or
// through others. Ratings compare only within a pool. A player who met nobody
// is in pool 0 and has no rating.
func (r Rating) Pool() int { return r.pool }

// Elo returns the fitted rating.
func (r Rating) Elo() float64 { return r.elo }

// Low returns the lower end of the 95% interval. There is none for a player who
// lost every game, for the anchor, or in a pool whose anchor won every game.
func (r Rating) Low() (elo float64, ok bool) { return r.elo - r.margin, r.hasLow }

// High returns the upper end of the 95% interval. There is none for a player who
// won every game, for the anchor, or in a pool whose anchor lost every game.
func (r Rating) High() (elo float64, ok bool) { return r.elo + r.margin, r.hasHigh }

// Rate fits all players' ratings at once to the model of Bradley and Terry
// (1952), "Rank analysis of incomplete block designs":
//
//	expected result of a against b = 1 / (1 + 10^((elo[b]-elo[a])/400))
//
// A draw is half a win, and each pair that met gets one virtual draw, which
// keeps every rating finite. The anchor is rated 0. Pools without it are centred
// on 0, leaving out those who won or lost every game if two others remain.
//
// Intervals use t with n-1 degrees of freedom for n maps, and the clustered
// sandwich covariance of Liang and Zeger (1986), "Longitudinal data analysis
// using generalized linear models":
//
//	H⁻¹ ( n/(n-1) Σ_maps g gᵀ + Σ_pairs (p² + (1-p)²) x xᵀ ) H⁻¹
//
// Here p is a pair's fitted result, x its ±1 contrast, g the sum of (result-p) x
// over one map's games, and H the Fisher information. The sum over pairs stands
// for a virtual win and loss, and keeps the interval open when all maps agree.
//
// Each element of maps holds all the outcomes on one map. Rate ranges over maps
// twice, for the ratings and then for their errors, and keeps nothing that it is
// handed. Outcomes of a player against itself are ignored. Rate panics on a
// player outside [0, players).
func Rate(players, anchor int, maps iter.Seq[[]Outcome]) []Rating {
	pools := splitPools(players, tallyMeetings(maps))
	for _, p := range pools {
		p.addDraws(1)
		p.fit()
	}
	addResiduals(players, pools, maps)

	ratings := make([]Rating, players)
	for number, p := range pools {
		p.widen()
		for i, r := range p.ratings(slices.Index(p.players, anchor)) {
			r.pool = number + 1
			ratings[p.players[i]] = r
		}
	}
	return ratings
}

// ratings converts a fitted pool to Elo. The anchor is a place in the pool, or -1.
func (p *pool) ratings(anchor int) []Rating {
	strengths, stdErrs := p.relativeTo(p.origin(anchor))
	t := critical(p.maps)
	ratings := make([]Rating, len(p.players))
	for i := range ratings {
		r := Rating{
			elo:     strengths[i] * eloPerLogit,
			margin:  t * stdErrs[i] * eloPerLogit,
			hasLow:  p.scored[i],
			hasHigh: p.conceded[i],
		}
		if anchor >= 0 {
			r.hasLow = r.hasLow && p.conceded[anchor] && i != anchor
			r.hasHigh = r.hasHigh && p.scored[anchor] && i != anchor
		}
		ratings[i] = r
	}
	return ratings
}

// origin lists the places whose mean rating is 0.
func (p *pool) origin(anchor int) []int {
	if anchor >= 0 {
		return []int{anchor}
	}
	var all, bounded []int
	for i := range p.players {
		all = append(all, i)
		if p.scored[i] && p.conceded[i] {
			bounded = append(bounded, i)
		}
	}
	// Centring on one player would give that player an interval of zero width.
	if len(bounded) < 2 {
		return all
	}
	return bounded
}
