package sweep

import (
	"slices"
	"testing"

	"github.com/marchlands/marchlands/internal/plan/design"
	"github.com/marchlands/marchlands/internal/run/store"
)

func TestABinOfListedNumbersLiesAtTheirMean(t *testing.T) {
	axis := ranges(1)[0]
	axis.Values, axis.From, axis.To = []any{5.0, 40.0, 80.0}, nil, nil
	var points []store.Point
	for _, value := range axis.Values {
		points = append(points, store.Point{Values: []any{value}})
	}
	got, _ := levelsOf(points, []design.Axis{axis}, 0, 2)
	if want := []Level{{5.0, 5.0, 5.0}, {60.0, 40.0, 80.0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
