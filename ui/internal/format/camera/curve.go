package camera

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/ui/internal/format/gltf"
)

// value is a number, a point, or a quaternion as x, y, z, w. What it does not need is 0.
type value [4]float64

func pointValue(p r3.Vec) value { return value{p.X, p.Y, p.Z} }

func (v value) point() r3.Vec           { return r3.Vec{X: v[0], Y: v[1], Z: v[2]} }
func (v value) rotation() geom.Rotation { return gltf.RotationOf(v) }

// key is a value at a time in frames.
type key struct {
	frame float64
	value value
}

// curve is keys in order of time, with straight lines between them. One key is a value that stays.
type curve []key

func (c *curve) addPoint(frame float64, p r3.Vec) { *c = append(*c, key{frame, pointValue(p)}) }

// addRotation keeps each quaternion on the side of the one before, or a program might turn the long way between them.
func (c *curve) addRotation(frame float64, r geom.Rotation) {
	q := value(gltf.Quaternion(r))
	if count := len(*c); count > 0 && floats.Dot(q[:], (*c)[count-1].value[:]) < 0 {
		floats.Scale(-1, q[:])
	}
	*c = append(*c, key{frame, q})
}

// isSteady reports whether every part of every value is within a tolerance of the first key's.
func (c curve) isSteady(tolerance float64) bool {
	strays := func(k key) bool { return floats.Distance(k.value[:], c[0].value[:], math.Inf(1)) > tolerance }
	return !slices.ContainsFunc(c, strays)
}

// thinned leaves out the keys that are within a tolerance of the lines between the others.
func (c curve) thinned(tolerance float64) curve {
	if c.isSteady(tolerance) {
		return c[:1]
	}
	kept := curve{c[0]}
	lines := fanFrom(c[0])
	for i := 1; i < len(c); i++ {
		if !lines.reaches(c[i]) {
			kept = append(kept, c[i-1])
			lines = fanFrom(c[i-1])
		}
		lines.narrow(c[i], tolerance)
	}
	return append(kept, c[len(c)-1])
}

// fan is the lines from one key that pass close to some later ones.
type fan struct {
	from        key
	least, most value // slopes, in a frame
}

func fanFrom(k key) fan {
	f := fan{from: k}
	for i := range f.most {
		f.least[i] = math.Inf(-1)
		f.most[i] = math.Inf(1)
	}
	return f
}

// reaches reports whether the line to a key is one of them.
func (f *fan) reaches(k key) bool {
	for i := range k.value {
		slope := (k.value[i] - f.from.value[i]) / (k.frame - f.from.frame)
		if slope < f.least[i] || slope > f.most[i] {
			return false
		}
	}
	return true
}

// narrow keeps those that pass within a tolerance of a key.
func (f *fan) narrow(k key, tolerance float64) {
	frames := k.frame - f.from.frame
	for i := range k.value {
		rise := k.value[i] - f.from.value[i]
		f.least[i] = max(f.least[i], (rise-tolerance)/frames)
		f.most[i] = min(f.most[i], (rise+tolerance)/frames)
	}
}
