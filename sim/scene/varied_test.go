package scene

import (
	"reflect"
	"slices"
	"testing"
)

// looksOf returns all that a seed may change.
func looksOf(s *Scene) []any {
	looks := []any{s.Surroundings()}
	for _, b := range slices.Concat(s.Bodies, s.Scenery) {
		looks = append(looks, b.Colour, slices.Clone(b.Materials), copied(b.Light))
	}
	return looks
}

func TestASeedVariesTheLooksAndNothingElse(t *testing.T) {
	s := must(must(LoadSet("warehouse")).Build(1))
	before := looksOf(s)
	varied := s.Varied(7)
	if !reflect.DeepEqual(looksOf(varied), looksOf(s.Varied(7))) {
		t.Error("one seed gave two looks")
	}
	if reflect.DeepEqual(looksOf(varied), looksOf(s.Varied(8))) {
		t.Error("two seeds gave one look")
	}
	if !reflect.DeepEqual(looksOf(s), before) {
		t.Error("the scene itself was changed")
	}
	same := func(a, b Body) bool {
		return a.Name == b.Name && a.ID == b.ID && a.Mesh == b.Mesh && a.At(3) == b.At(3)
	}
	if !slices.EqualFunc(s.Bodies, varied.Bodies, same) || !slices.EqualFunc(s.Scenery, varied.Scenery, same) {
		t.Error("a name, an ID, a shape or a place was changed")
	}
}
