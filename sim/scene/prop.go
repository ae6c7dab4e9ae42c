package scene

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Prop is what a person holds. It is seen, and is not solid.
type Prop string

func props() []Prop { return []Prop{"nothing", "microphone", "guitar", "bass", "carton"} }

// drumsticks are only for the one who sits at the drums.
const drumsticks Prop = "drumsticks"

// hold adds a prop, and returns where the wrists then are, in the frame of the chest.
func (s *sculptor) hold(prop Prop, chest Transform, p *posture) [2]r3.Vec {
	wrists := p.wrists
	switch prop {
	case "microphone":
		wrists[right] = s.microphone(chest)
	case "guitar":
		wrists = s.guitar(chest, 0.27, p.beat)
	case "bass":
		wrists = s.guitar(chest, 0.36, p.beat)
	case "carton":
		s.material = cartonPart
		s.box(chest.After(block(r3.Vec{X: 0.16, Z: 0.13}, r3.Vec{X: 0.18, Y: 0.22, Z: 0.15})))
		wrists = [2]r3.Vec{{X: 0.12, Y: 0.124, Z: 0.08}, {X: 0.12, Y: -0.124, Z: 0.08}}
	case drumsticks:
		s.material = maplePart
		for _, wrist := range wrists {
			grip := r3.Add(wrist, r3.Vec{X: 0.03})
			tip := r3.Add(grip, r3.Vec{X: 0.19, Y: -0.3 * wrist.Y, Z: 1.5 * (wrist.Z - 0.17)})
			s.solid(4, tube(knot{chest.Point(grip), 0.007}, knot{chest.Point(tip), 0.005}))
		}
	}
	return wrists
}

// microphone returns the wrist that holds it to the mouth.
func (s *sculptor) microphone(chest Transform) r3.Vec {
	top := chest.Point(r3.Vec{X: 0.085, Y: -0.004, Z: 0.368})
	s.material = blackPart
	s.solid(5, tube(knot{chest.Point(r3.Vec{X: 0.185, Y: -0.03, Z: 0.315}), 0.007}, knot{top, 0.011}))
	s.material = chromePart
	s.ball(standing(top, geom.Identity()).After(Scaling(0.016)), 6, 3)
	return r3.Vec{X: 0.135, Y: -0.04, Z: 0.3}
}

// guitar has a neck of some length. It returns the wrists of one who plays it.
func (s *sculptor) guitar(chest Transform, neck, beat float64) [2]r3.Vec {
	// Its Z runs up the neck, and its X out of the front.
	own := standing(r3.Vec{X: 0.088, Y: -0.045, Z: 0.045}, geom.FromEuler(-1.08, 0, -0.2))
	t := chest.After(own)
	s.material = lacquerPart
	s.skin(8, loft(t, slice{z: -0.125}, slice{-0.11, 0, 0.014, 0.07}, slice{-0.055, 0, 0.017, 0.105},
		slice{0.025, 0, 0.017, 0.066}, slice{0.08, 0, 0.016, 0.083}, slice{0.125, 0, 0.012, 0.06}, slice{z: 0.11}))
	s.material = chromePart
	s.box(t.After(block(r3.Vec{X: 0.016, Z: -0.005}, r3.Vec{X: 0.006, Y: 0.048, Z: 0.11})))
	s.material = maplePart
	s.box(t.After(block(r3.Vec{X: 0.013, Z: 0.07 + neck/2}, r3.Vec{X: 0.014, Y: 0.028, Z: neck})))
	s.material = blackPart
	s.box(t.After(block(r3.Vec{X: 0.01, Z: 0.105 + neck}, r3.Vec{X: 0.012, Y: 0.038, Z: 0.07})))
	strap := func(x, y, z float64) knot { return knot{chest.Point(r3.Vec{X: x, Y: y, Z: z}), 0.009} }
	s.solid(4, tube(strap(0.095, 0.045, 0.13), strap(0.07, 0.06, 0.24), strap(0.03, 0.062, 0.304),
		strap(-0.036, 0.058, 0.304), strap(-0.068, 0.01, 0.2), strap(-0.04, -0.08, 0.06)))
	return [2]r3.Vec{
		left:  own.Point(r3.Vec{X: -0.035, Y: 0.014, Z: 0.245 + 0.008*wave(beat)}),
		right: own.Point(r3.Vec{X: 0.036, Y: -0.045 + 0.018*wave(2*beat), Z: -0.01}),
	}
}
