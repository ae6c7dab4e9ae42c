package mvr

import (
	"image"
	"image/color"
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
)

// The materials of a can.
const (
	canSide = iota
	canLens
	canBase
)

// can is the shape of every fixture: [scene.Cylinder], painted as a moving head with its lens towards -Z.
var can = sync.OnceValue(func() *scene.Mesh { return scene.Cylinder().Faced(canFace) })

var canMaterials = sync.OnceValue(func() []scene.Material {
	white := scene.Colour{255, 255, 255}
	return []scene.Material{
		canSide: {Colour: white, Texture: painted(sideGrey), Gloss: 0.45},
		canLens: {Colour: scene.Colour{205, 225, 255}, Texture: painted(lensGrey), Gloss: 0.9},
		canBase: {Colour: scene.Colour{44, 44, 46}, Gloss: 0.3},
	}
})

func canFace(corners [3]r3.Vec) (face scene.Face) {
	middle := r3.Scale(1.0/3, r3.Add(corners[0], r3.Add(corners[1], corners[2])))
	onEnd := corners[0].Z == corners[1].Z && corners[1].Z == corners[2].Z
	switch {
	case onEnd && middle.Z > 0:
		face.Material = canBase
	case onEnd:
		face.Material = canLens
		for k, p := range corners {
			face.SetUV(k, 0.5+p.X, 0.5+p.Y)
		}
	default:
		var normals [3]r3.Vec
		bearing := math.Atan2(middle.Y, middle.X)
		for k, p := range corners {
			normals[k] = r3.Vec{X: p.X, Y: p.Y}
			angle := bearing + math.Remainder(math.Atan2(p.Y, p.X)-bearing, 2*math.Pi) // with no jump within the face
			face.SetUV(k, angle/math.Pi, 0.5-p.Z)                                      // once on each side
		}
		face.SetNormals(normals)
	}
	return face
}

// painted returns a texture by its grey at each place, from 0 to 1 across and down.
func painted(grey func(u, v float64) uint8) *scene.Texture {
	const side = 128
	picture := image.NewGray(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			picture.SetGray(x, y, color.Gray{Y: grey((float64(x)+0.5)/side, (float64(y)+0.5)/side)})
		}
	}
	return scene.NewTexture(picture)
}

// sideGrey paints the base at the top, the head with its vents below that, and an arm of the yoke on the X axis.
func sideGrey(u, v float64) uint8 {
	fromArm := min(u, 1-u)
	onVent := v > 0.42 && v < 0.62 && fromArm > 0.3 && int(v*32)%2 == 0
	switch {
	case v < 0.2:
		return 62
	case fromArm < 0.12 && v < 0.7:
		return 78
	case v < 0.3, fromArm < 0.15 && v < 0.73, onVent:
		return 10
	case v > 0.92:
		return 28
	}
	return 52
}

// lensGrey paints glass within a bright ring.
func lensGrey(u, v float64) uint8 {
	switch radius := math.Hypot(u-0.5, v-0.5); {
	case radius < 0.33:
		return uint8(150 - 240*radius)
	case radius < 0.37:
		return 130
	}
	return 28
}
