package export

import (
	"cmp"
	"context"
	"io"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/video"
	"drone-sim/ui/internal/format/camera"
)

func encodeGLTF(_ context.Context, r Request, to io.Writer) error {
	film, err := r.film()
	if err != nil {
		return err
	}
	if r.extension == ".gltf" {
		return film.WriteGLTF(to)
	}
	return film.WriteGLB(to)
}

func encodeUSD(_ context.Context, r Request, to io.Writer) error {
	if r.extension == ".usdc" || r.extension == ".usdz" {
		return setting.Errorf("name", "USD is written as text, which a %s file cannot hold; use .usda or .usd", r.extension)
	}
	film, err := r.film()
	if err != nil {
		return err
	}
	return film.WriteUSDA(to)
}

// motion gives a pose at a time, in seconds.
type motion func(seconds float64) sim.Pose

func (m motion) At(seconds float64) sim.Pose { return m(seconds) }

// film returns the performance as a camera file holds it. Its frames are those of a video, and one more if the end
// falls between two.
func (r Request) film() (*camera.Film, error) {
	if err := r.video().Validate(); err != nil {
		return nil, err
	}
	cast := *r.Show
	cast.Fleet.Count = r.Drones()
	world, err := cast.NewWorld()
	if err != nil {
		return nil, err
	}
	drones, err := r.drones(world)
	if err != nil {
		return nil, err
	}
	targets, err := r.targets(world.Scene())
	if err != nil {
		return nil, err
	}
	lead := &drones[cmp.Or(r.Look.Drone, r.Lead())-1]
	lead.Shape = nil // it would hide everything from its own camera

	const rounding = 1e-6 // s
	rate := video.ExactRate(r.Rate)
	start, end := r.Span()
	film := &camera.Film{
		Title: r.Title, Rate: rate, Aspect: float64(r.Look.Size[0]) / float64(r.Look.Size[1]),
		First: int(math.Floor((start + rounding) * rate)), Last: int(math.Ceil((end - rounding) * rate)),
		Camera: lead.Motion, Groups: []camera.Group{{Name: "Drones", Objects: drones}}, Report: r.Report,
	}
	if r.Sequence != nil && cmp.Or(r.Look.Drone, r.Lead()) == r.Lead() {
		film.Shots = r.shots(film)
	}
	if len(targets) > 0 {
		film.Groups = append(film.Groups, camera.Group{Name: "Targets", Objects: targets})
	}
	if !r.WithScene {
		return film, nil
	}
	if bodies := objectsOf(world.Scene()); len(bodies) > 0 {
		film.Groups = append(film.Groups, camera.Group{Name: "Scene", Objects: bodies})
	} else {
		r.Warn("The scene is empty, so the file has none.")
	}
	return film, nil
}

// shots returns those of the sequence that show in a frame of a film.
func (r Request) shots(film *camera.Film) (shots []camera.Shot) {
	showing := -1
	for frame := film.First; frame <= min(film.Last, film.First+camera.MaxFrames); frame++ {
		seconds := float64(frame) / film.Rate
		if index := r.Sequence.ShotAt(seconds); index != showing {
			shots = append(shots, camera.Shot{Name: r.ShotName(seconds), Frame: frame})
			showing = index
		}
	}
	return shots
}

// marker stands for a drone. It is a flat diamond of about a small quad's size, whose longest point is its nose.
var marker = &camera.Shape{
	Vertices: []r3.Vec{{X: 0.2}, {Y: 0.12}, {X: -0.12}, {Y: -0.12}, {Z: 0.05}, {Z: -0.05}},
	Corners:  []int32{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5},
}

var unscaled = r3.Vec{X: 1, Y: 1, Z: 1}

// drones returns each of a world's. Those that have no part stand where they start.
func (r Request) drones(world *sim.World) ([]camera.Object, error) {
	var now sim.Snapshot
	world.Snapshot(&now)
	drones := make([]camera.Object, len(now.Drones))
	for i, d := range now.Drones {
		parked := sim.Pose{Position: d.Position, Attitude: d.Attitude, Camera: d.Camera.Attitude, FOV: d.Camera.FOV}
		drones[i] = camera.Object{
			Name: d.Name, Colour: d.Colour, Shape: marker, Scale: unscaled,
			Motion: motion(func(float64) sim.Pose { return parked }), Still: true,
		}
	}
	parts, err := r.Parts(world.Scene())
	if err != nil {
		return nil, err
	}
	start, _ := r.Span()
	for _, part := range parts {
		drone := &drones[part.Drone]
		drone.Name = cmp.Or(part.Name, drone.Name)
		drone.Colour = part.At(start).Colour
		drone.Motion = part.Motion
		drone.Still = false
	}
	return drones, nil
}

// targets returns the show's, as places with no shape.
func (r Request) targets(in *scene.Scene) (targets []camera.Object, err error) {
	tracks, err := sequence.Tracks(r.Show.Targets, in)
	if err != nil {
		return nil, err
	}
	for _, target := range r.Show.Targets {
		track := tracks[target.Name]
		at := func(seconds float64) sim.Pose { return sim.Pose{Position: track(seconds), Attitude: geom.Identity()} }
		targets = append(targets, camera.Object{Name: target.Name, Motion: motion(at)})
	}
	return targets, nil
}
