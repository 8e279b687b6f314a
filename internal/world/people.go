package world

import "math/bits"

// People are counted in fractions, or a small sector would never grow.
const (
	personBits = 10
	// Person is one civilian in State.People.
	Person = 1 << personBits
)

// SetPeople sets a sector's people, in fractions of a Person.
func (s *State) SetPeople(c Cell, people int) {
	if (people >= Person) != (s.People[c] >= Person) {
		s.Peopled[c>>6] ^= 1 << (c & 63)
	}
	s.People[c] = min(people, MaxPeople*Person)
}

// Headcount returns the people on a nation's land, in fractions of a Person.
func (s *State) Headcount(seat int) int {
	people := 0
	for c := range s.Land[seat].All() {
		people += s.People[c]
	}
	return people
}

// The two passes below visit every owned sector every turn, so they take the
// sectors 64 at a time, as arrays that need no bounds test.

// countWorkers sums, over a nation's sectors of one use, their people in
// fractions of a Person, their workers, and their workers times their richness.
func (s *State) countWorkers(seat int, use Use) (people, workers, yield int) {
	jobs, designated, allRichness := s.Rules.Uses[use].Jobs, s.Designated[use], s.richness(use)
	for i, word := range s.Land[seat] {
		if word &= designated[i]; word == 0 {
			continue
		}
		heads, richness := (*[64]int)(s.People[i<<6:]), (*[64]uint8)(allRichness[i<<6:])
		for ; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word) & 63
			here := min(heads[bit]>>personBits, jobs)
			people += heads[bit]
			workers += here
			yield += here * int(richness[bit])
		}
	}
	return people, workers, yield
}

// StayingBits is the precision of Repeople's share: a shift is much faster than
// a division.
const StayingBits = 20

// Repeople leaves each of a nation's sectors of one use with a share of its
// people, plus arrivals. It returns their new total.
func (s *State) Repeople(seat int, use Use, staying, arrivals int) (total int) {
	designated := s.Designated[use]
	for i, word := range s.Land[seat] {
		if word &= designated[i]; word == 0 {
			continue
		}
		s.Peopled[i] |= word
		heads := (*[64]int)(s.People[i<<6:])
		for ; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word) & 63
			people := heads[bit]*staying>>StayingBits + arrivals
			total += people
			if heads[bit] = people; uint(people-Person) > (MaxPeople-1)*Person {
				heads[bit] = min(people, MaxPeople*Person)
				if people < Person {
					s.Peopled[i] &^= 1 << bit
				}
			}
		}
	}
	return total
}
