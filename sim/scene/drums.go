package scene

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// The parts of a drum kit.
const (
	shellPart = iota
	drumheadPart
	hardwarePart
	cymbalPart
)

var kitMaterials = []Material{
	shellPart:    {Tinted: true, Gloss: 0.6},
	drumheadPart: {Colour: Colour{186, 180, 166}, Gloss: 0.2},
	hardwarePart: {Colour: Colour{120, 124, 132}, Gloss: 0.7},
	cymbalPart:   {Colour: Colour{214, 164, 70}, Gloss: 0.55},
}

// drums adds a kit that faces its -Y, and someone who plays it.
func (w *workshop) drums(o *Object, frame Transform) {
	const height = 1.8 // m
	w.add(o, "", kit(), frame).Materials = kitMaterials
	seat := frame.After(Placing(r3.Vec{Y: 0.95}, yawed(-math.Pi/2), r3.Vec{X: height, Y: height, Z: height}))
	player := w.add(o, " player", person(), seat)
	player.Colour = Colour{120, 124, 134}
	player.Materials = outfit(w.random.IntN(1 << 20))
	player.Pose = func(seconds float64) *Mesh {
		_, bar := math.Modf(math.Abs(seconds) * tempo / 2)
		return drumming[int(bar*drumPhases)]()
	}
}

// drumPhases is how many poses a drummer has in two beats.
const drumPhases = 30

var drumming = func() (meshes [drumPhases]func() *Mesh) {
	for i := range meshes {
		meshes[i] = sync.OnceValue(func() *Mesh {
			return figure(style{prop: drumsticks}, drummer(float64(i)/drumPhases))
		})
	}
	return meshes
}()

// drummer returns the posture at a share of two beats.
func drummer(share float64) posture {
	p := posture{hips: r3.Vec{Z: 0.42}}
	p.lean = 0.12 + 0.03*wave(2*share)
	p.twist = 0.08 * wave(share)
	p.nod = 0.12 * wave(2*share)
	for _, h := range hands {
		p.feet[h] = foot{at: r3.Vec{X: 0.1, Y: 0.17 * h.sign()}, yaw: 0.6 * h.sign()}
	}
	p.wrists[left] = r3.Vec{X: 0.17, Y: 0.13, Z: 0.16 + 0.13*math.Abs(wave(share/2))}
	p.wrists[right] = r3.Vec{X: 0.19, Y: -0.15, Z: 0.16 + 0.07*math.Abs(wave(share+0.1))}
	return p
}

// kit is in metres.
var kit = sync.OnceValue(func() *Mesh {
	var s sculptor
	for _, x := range [...]float64{-1, 1} {
		s.drum(r3.Vec{X: 0.35 * x, Y: -0.8, Z: 0.33}, r3.Vec{Y: -1}, 0.33, 0.44) // the bass drums
		s.drum(r3.Vec{X: 0.19 * x, Y: -0.05, Z: 0.98}, r3.Vec{Y: 0.4, Z: 1}, 0.16, 0.22)
		s.drum(r3.Vec{X: 0.55 * x, Y: 0.1, Z: 0.96}, r3.Vec{X: -0.25 * x, Y: 0.3, Z: 1}, 0.18, 0.24)
		s.drum(r3.Vec{X: 0.84 * x, Y: 0.5, Z: 0.62}, r3.Vec{Z: 1}, 0.22, 0.42)
		s.stand(r3.Vec{X: 0.84 * x, Y: 0.5, Z: 0.45})
		s.cymbal(r3.Vec{X: 0.8 * x, Y: 0.05, Z: 1.62 + 0.06*x}, r3.Vec{X: -0.2 * x, Y: 0.35, Z: 1}, 0.25)
		s.cymbal(r3.Vec{X: 1.15 * x, Y: -0.25, Z: 1.15 - 0.08*x}, r3.Vec{X: -0.35 * x, Y: 0.15, Z: 1}, 0.27)
	}
	s.drum(r3.Vec{Y: 0.4, Z: 0.88}, r3.Vec{Y: 0.1, Z: 1}, 0.18, 0.13)
	s.drum(r3.Vec{Y: 1, Z: 0.62}, r3.Vec{Z: 1}, 0.19, 0.1) // the stool
	s.stand(r3.Vec{Y: 1, Z: 0.6})
	return s.mesh()
})

// axial returns the frame at a point whose Z has a direction.
func axial(at, axis r3.Vec) Transform { return standing(at, shiningAlong(r3.Scale(-1, axis))) }

func (s *sculptor) drum(middle, axis r3.Vec, radius, depth float64) {
	const hoop = 0.025 // m
	sides := 6 + int(40*radius)
	t := axial(middle, axis)
	top := depth / 2
	s.material = shellPart
	s.lathe(t, sides, profile{{radius, -top}, {radius, top - hoop}})
	s.material = hardwarePart
	s.lathe(t, sides, profile{{radius, top - hoop}, {radius - hoop, top}})
	s.material = drumheadPart
	s.lathe(t, sides, profile{{radius - hoop, top}, {0, top}})
	s.lathe(t, sides, profile{{0, -top}, {radius, -top}})
}

func (s *sculptor) cymbal(middle, axis r3.Vec, radius float64) {
	const sides = 12
	s.material = cymbalPart
	s.lathe(axial(middle, axis), sides, profile{{0, -0.005}, {radius, 0}})
	s.lathe(axial(middle, axis), sides, profile{{radius, 0}, {0, 0.035}})
	s.stand(middle)
}

// stand is a pole on three legs.
func (s *sculptor) stand(top r3.Vec) {
	const radius = 0.013 // m
	s.material = hardwarePart
	hub := r3.Vec{X: top.X, Y: top.Y, Z: 0.25}
	s.solid(4, tube(knot{hub, radius}, knot{top, radius}))
	for i := range 3 {
		toe := r3.Add(geom.Flat(top), yawed(2*math.Pi*float64(i)/3).Apply(r3.Vec{Y: 0.2}))
		s.solid(3, tube(knot{toe, radius}, knot{hub, radius}))
	}
}
