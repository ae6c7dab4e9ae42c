package show

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
)

// TargetKeyIndex returns where a key at a time belongs among a target's, and whether one is there.
func TargetKeyIndex(target *sequence.Target, seconds float64) (int, bool) {
	compare := func(k sequence.TargetKey, t float64) int { return cmp.Compare(k.Time, t) }
	return slices.BinarySearchFunc(target.Keys, seconds, compare)
}

// AddTargetKey puts a key in its place and returns its index, unless there is one at its time.
func AddTargetKey(target *sequence.Target, key sequence.TargetKey) (int, error) {
	index, taken := TargetKeyIndex(target, key.Time)
	if taken {
		return 0, fmt.Errorf("there is a key at %g s already", key.Time)
	}
	target.Keys = slices.Insert(target.Keys, index, key)
	return index, nil
}

// RetimeTargetKey moves the key with an index to a time that no other has, and returns its new index.
func RetimeTargetKey(target *sequence.Target, index int, seconds float64) (int, error) {
	moved := sequence.TargetKey{Time: seconds, Position: target.Keys[index].Position}
	rest := target.Clone()
	rest.Keys = slices.Delete(rest.Keys, index, index+1)
	index, err := AddTargetKey(&rest, moved)
	if err == nil {
		*target = rest
	}
	return index, err
}

// NearestObject returns the name of the body whose focus is nearest to a point at a time. There must be one.
func NearestObject(in *scene.Scene, to r3.Vec, seconds float64) string {
	distance := func(b scene.Body) float64 {
		place := b.At(seconds)
		return geom.Length(r3.Sub(place.Point(b.Mesh.Focus()), to))
	}
	return slices.MinFunc(in.Bodies, func(a, b scene.Body) int { return cmp.Compare(distance(a), distance(b)) }).Name
}

// OfferedObjects returns the names of as many bodies as a list can show, with those that move first.
func OfferedObjects(in *scene.Scene) []string {
	const most = 40
	var moving, still []string
	for i := range in.Bodies {
		list := &still
		if in.Bodies[i].Motion != nil {
			list = &moving
		}
		if name := in.Bodies[i].Name; len(*list) < most && name != "" && !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	names := append(moving, still...)
	return names[:min(most, len(names))]
}
