// Package metrics turns results into means, ratings, equilibria and verdicts.
//
// Games played on one map are correlated, so the map is the unit of evidence:
// everything here is fed map by map, in memory that does not grow with the
// maps. Intervals are at 95%, and given finite input no function returns a NaN,
// an infinity or an interval of zero width.
package metrics
