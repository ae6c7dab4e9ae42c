// Package gltf holds what every reader and writer of glTF 2 needs: the container, the nodes, the accessors and the
// frame. Package mvr reads models with it, and package camera reads and writes cameras.
package gltf

import (
	"cmp"
	"encoding/base64"
	"errors"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// ErrDamaged is for an index or a range that leads nowhere. It reads on from a name.
var ErrDamaged = errors.New("is damaged")

// Document is the part of a file that places things. Its numbers are unsigned, so none is negative.
type Document struct {
	Scene       uint32
	Scenes      []struct{ Nodes []uint32 }
	Nodes       []Node
	Accessors   []Accessor
	BufferViews []View
	Buffers     []struct{ URI string }

	Data [][]byte `json:"-"` // of each buffer, which the reader fetches
}

// Node is a place in its parent's frame, and what stands there.
type Node struct {
	Name        string
	Mesh        *uint32
	Camera      Optional
	Children    []uint32
	Matrix      *[16]float64
	Translation geom.XYZ
	Rotation    *[4]float64 // x, y, z, w
	Scale       *geom.XYZ
}

// Place returns the transform from the node's frame to its parent's.
func (n *Node) Place() scene.Transform {
	if m := n.Matrix; m != nil {
		column := func(i int) r3.Vec { return geom.XYZ(m[4*i:]).Vec() }
		return scene.Transform{X: column(0), Y: column(1), Z: column(2), Origin: column(3)}
	}
	rotation := RotationOf(*cmp.Or(n.Rotation, &[4]float64{3: 1}))
	return scene.Placing(n.Translation.Vec(), rotation, cmp.Or(n.Scale, &geom.XYZ{1, 1, 1}).Vec())
}

// RotationOf returns the rotation that is written x, y, z, w.
func RotationOf(q [4]float64) geom.Rotation {
	return geom.Rotation{Real: q[3], Imag: q[0], Jmag: q[1], Kmag: q[2]}
}

// Quaternion is the inverse of [RotationOf].
func Quaternion(r geom.Rotation) [4]float64 { return [4]float64{r.Imag, r.Jmag, r.Kmag, r.Real} }

// ToWorld returns the transform from a file's frame, which has Y up, to the world's.
func ToWorld() scene.Transform {
	return scene.Transform{X: r3.Vec{X: 1}, Y: r3.Vec{Z: 1}, Z: r3.Vec{Y: -1}}
}

// FromWorld returns the rotation that undoes [ToWorld].
func FromWorld() geom.Rotation { return geom.FromEuler(-math.Pi/2, 0, 0) }

// Optional is a whole number that a reader can do without. Anything else in its place counts as none.
type Optional struct {
	Value uint32
	Given bool
}

// UnmarshalJSON never fails.
func (o *Optional) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseUint(string(text), 10, 32)
	*o = Optional{uint32(value), err == nil}
	return nil
}

// Item returns what an index names in a list, or nil.
func Item[T any](list []T, index Optional) *T {
	if !index.Given || int64(index.Value) >= int64(len(list)) {
		return nil
	}
	return &list[index.Value]
}

// IsInline reports whether a URI holds its bytes itself, rather than naming a file.
func IsInline(uri string) bool { return strings.HasPrefix(uri, "data:") }

// Inline returns the bytes that such a URI holds.
func Inline(uri string) ([]byte, error) {
	_, encoded, _ := strings.Cut(uri, ",")
	content, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, ErrDamaged
	}
	return content, nil
}
