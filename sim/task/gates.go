package task

import (
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

var (
	passedGate = scene.Colour{255, 0, 0}
	nextGate   = scene.Colour{0, 255, 0}
	laterGate  = scene.Colour{255, 255, 0}
)

func gatesTask() Task {
	t := quadTask("QuadX-Gates-v3")
	t.Keys = []string{
		"flight_mode", "num_targets", "goal_reach_distance", "min_gate_height", "max_gate_angles",
		"min_gate_distance", "max_gate_distance", "camera_resolution", "camera_shading",
	}
	t.Defaults.NumTargets = 5
	t.Defaults.GoalReachDistance = 0.21
	t.Defaults.MinGateHeight = 1
	t.Defaults.MaxGateAngles = [3]float64{0, 0.3, 1}
	t.Defaults.MinGateDistance = 1
	t.Defaults.MaxGateDistance = 4
	t.Defaults.CameraResolution = [2]int{128, 128}
	t.Observed = func(o Options) []Part { return routeParts(o, math.Inf(1)) }
	t.New = newGates
	return t
}

// gates rewards reaching the middle of each gate of a chain. The gates are solid.
type gates struct {
	*Env
	route
	course *scene.Scene
}

func newGates(e *Env) Rules {
	bodies := make([]scene.Body, e.Options.NumTargets)
	for i := range bodies {
		bodies[i] = scene.Body{Name: fmt.Sprintf("gate %d", i+1), Mesh: gateMesh(), Place: scene.Scaling(1)}
	}
	return &gates{Env: e, route: route{targets: make([]r3.Vec, len(bodies))}, course: scene.New(bodies)}
}

// Begin lays out the chain. Each link starts along +Y, and is turned as the last gate is and then a little more.
func (g *gates) Begin() error {
	o := g.Options
	g.restart()
	position := r3.Vec{Z: 1}
	var angles r3.Vec // roll, pitch and yaw of the last gate
	for i := range g.targets {
		link := r3.Vec{Y: g.Uniform(o.MinGateDistance, o.MaxGateDistance)}
		var turn geom.XYZ
		for axis, most := range o.MaxGateAngles {
			turn[axis] = g.Uniform(-most, most)
		}
		position = r3.Add(position, rotation(turn.Vec()).Apply(rotation(angles).Apply(link)))
		position.Z = max(position.Z, o.MinGateHeight)
		angles = r3.Add(angles, turn.Vec())

		g.targets[i] = position
		g.course.Move(i+1, scene.Placing(position, rotation(angles), r3.Vec{X: 1, Y: 1, Z: 1}))
	}
	g.paint()
	g.World.SetScene(g.course)
	return nil
}

func rotation(angles r3.Vec) geom.Rotation { return geom.FromEuler(angles.X, angles.Y, angles.Z) }

func (g *gates) paint() {
	for i := range g.course.Bodies {
		gate := &g.course.Bodies[i]
		switch {
		case i < g.next:
			gate.Colour = passedGate
		case i == g.next:
			gate.Colour = nextGate
		default:
			gate.Colour = laterGate
		}
	}
}

func (g *gates) Judge(o *Outcome) {
	judgeFlight(g.Env, math.Inf(1), o)
	g.shown = g.next
	distance := g.distance(g.next, &g.Now)
	if distance > 2*g.Options.MaxGateDistance {
		o.Reward += failReward
		o.OutOfBounds = true
		o.Terminated = true
	}
	if distance < g.Options.GoalReachDistance {
		g.next++
		g.paint()
		o.Reward += goalReward
		o.TargetsReached = g.next
		o.Complete = g.finished()
		o.Terminated = o.Terminated || o.Complete
	}
}

func (g *gates) Observe(into []float64) { g.route.observe(&g.Now, into) }

// gateMesh is a square frame round the X axis, 0.5 m wide outside and 0.4 m inside.
var gateMesh = sync.OnceValue(func() *scene.Mesh {
	const bar, outside, inside = 0.05, 0.5, 0.4
	const middle = (outside - bar) / 2 // of a bar
	var vertices []r3.Vec
	var triangles [][3]int32
	add := func(at, size r3.Vec) {
		box := scene.Body{Mesh: scene.Cube(), Place: scene.Placing(at, geom.Identity(), size)}
		corners, indices := box.Buffers(0)
		first := int32(len(vertices))
		for i := 0; i < len(indices); i += 3 {
			triangles = append(triangles, [3]int32{first + indices[i], first + indices[i+1], first + indices[i+2]})
		}
		vertices = append(vertices, corners...)
	}
	for _, side := range []float64{-middle, middle} {
		add(r3.Vec{Z: side}, r3.Vec{X: bar, Y: outside, Z: bar})
		add(r3.Vec{Y: side}, r3.Vec{X: bar, Y: bar, Z: inside})
	}
	mesh, _ := scene.NewMesh(vertices, triangles) // four boxes are a valid mesh
	return mesh
})
