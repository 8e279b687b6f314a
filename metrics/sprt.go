package metrics

import (
	"fmt"
	"math"
)

// Decision is what an [SPRT] makes of the evidence so far.
type Decision int

// Accepted and Rejected speak of the claim that A is stronger by the upper Elo.
const (
	Undecided Decision = iota
	Accepted
	Rejected
)

// String returns "undecided", "accepted" or "rejected".
func (d Decision) String() string {
	switch d {
	case Accepted:
		return "accepted"
	case Rejected:
		return "rejected"
	}
	return "undecided"
}

// SPRT is the sequential probability ratio test of Wald (1945), "Sequential
// tests of statistical hypotheses", generalised to pairs of games as in Michel
// Van den Bergh's pentanomial test for Stockfish's fishtest. Make one with
// [NewSPRT], ask it after every pair, and stop at its first decision.
//
// It holds no results. Its methods take counts of the pairs in which A scored
// 0, 0.5, 1, 1.5 and 2 points.
type SPRT struct {
	result0, result1 float64 // A's mean result under each hypothesis
	lower, upper     float64
}

// NewSPRT returns a test of "A leads by elo1" against "A leads by elo0", in
// logistic Elo. Alpha is the chance of accepting when the lead is elo0, and beta
// that of rejecting when it is elo1.
func NewSPRT(elo0, elo1, alpha, beta float64) (SPRT, error) {
	const widest = 1000
	// The conditions are negated so that a NaN fails them.
	switch {
	case !(math.Abs(elo0) <= widest && math.Abs(elo1) <= widest):
		return SPRT{}, fmt.Errorf("elo is %v,%v; each must be from %d to %d", elo0, elo1, -widest, widest)
	case elo0 >= elo1:
		return SPRT{}, fmt.Errorf("elo is %v,%v; the first must be below the second, as in 0,10", elo0, elo1)
	case !(0 < alpha && alpha < 0.5):
		return SPRT{}, fmt.Errorf("alpha is %v; it must be above 0 and below 0.5", alpha)
	case !(0 < beta && beta < 0.5):
		return SPRT{}, fmt.Errorf("beta is %v; it must be above 0 and below 0.5", beta)
	}
	return SPRT{
		result0: logistic(elo0 / eloPerLogit),
		result1: logistic(elo1 / eloPerLogit),
		lower:   math.Log(beta) - math.Log1p(-alpha),
		upper:   math.Log1p(-beta) - math.Log(alpha),
	}, nil
}

// Bounds returns ln(β/(1-α)) and ln((1-β)/α), between which the test goes on.
func (s SPRT) Bounds() (lower, upper float64) { return s.lower, s.upper }

// Decide compares the log-likelihood ratio with the bounds.
func (s SPRT) Decide(counts [5]int64) Decision {
	switch llr := s.LLR(counts); {
	case llr >= s.upper:
		return Accepted
	case llr <= s.lower:
		return Rejected
	}
	return Undecided
}

// LLR returns the log-likelihood ratio of the counts. Each hypothesis stands for
// the likeliest distribution over the five scores that has its mean result s:
//
//	LLR = D(s₀) - D(s₁),   D(s) = max over x of Σ nᵢ ln(1 + x (i/4 - s))
//
// A count of 0 is taken as 0.001, as in fishtest. With no pairs the ratio is 0.
func (s SPRT) LLR(counts [5]int64) float64 {
	if counts == [5]int64{} {
		return 0
	}
	var pairs [5]float64
	for i, count := range counts {
		pairs[i] = max(float64(count), 0.001)
	}
	return divergence(&pairs, s.result0) - divergence(&pairs, s.result1)
}

// divergence is D: the log-likelihood lost by holding the pairs to a mean result.
// The sum is concave in x and has a pole on either side, so Newton steps are
// kept inside a bracket, which starts a hair short of the poles.
func divergence(pairs *[5]float64, result float64) float64 {
	const maxSteps, inside, tolerance = 200, 1 - 1e-15, 1e-12
	x, low, high := 0.0, -inside/(1-result), inside/result
	for range maxSteps {
		var slope, curvature float64
		for i, n := range pairs {
			excess := float64(i)/4 - result
			term := excess / (1 + x*excess)
			slope += n * term
			curvature += n * term * term
		}
		if slope*slope < tolerance*curvature {
			break
		}
		if slope > 0 {
			low = x
		} else {
			high = x
		}
		if x += slope / curvature; x <= low || x >= high {
			x = (low + high) / 2
		}
	}
	var sum float64
	for i, n := range pairs {
		sum += n * math.Log1p(x*(float64(i)/4-result))
	}
	return sum
}
