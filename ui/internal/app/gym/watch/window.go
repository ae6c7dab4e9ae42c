package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
)

// Desktop is the window system. A process can open one window in its life.
type Desktop struct {
	// Check returns why no window can be opened, if that is known beforehand.
	Check func() error
	// Run shows a session until the person quits, the context ends or the window fails.
	Run       func(context.Context, *action.Runner) error
	ConfigDir string

	target string // a test's own port, in place of multicast
}

// Window shows a world at its real pace, with every output switched off until a person switches it on.
// Once it has been closed, by that person or by a fault, it holds nothing up.
type Window struct {
	session *session.Session
	cancel  context.CancelFunc
	closed  chan struct{}
	failure error // may be read once it is closed
	pace    pace
	bodies  *scene.Scene
}

// Open returns once a window shows the vehicles of a world, on a stage of some size. No size means open air.
func (d Desktop) Open(world *sim.World, stage geom.XYZ) (*Window, error) {
	if err := d.Check(); err != nil {
		return nil, unopened(err)
	}
	s, err := session.New(d.options(world, stage), time.Now())
	if err != nil {
		return nil, err
	}
	const widestOrbit = 30 // m of stage on which a drone can still be seen
	drawn := make(chan struct{})
	s.Mirror = &session.Mirror{
		Chase: stage[0] > widestOrbit,
		Drawn: sync.OnceFunc(func() { close(drawn) }),
	}
	s.Notices.Notify("A Python program flies. If you close this window, it goes on.")
	actions := action.NewRunner(s)
	s.Run(actions.Beat)

	ctx, cancel := context.WithCancel(context.Background())
	w := &Window{session: s, cancel: cancel, closed: make(chan struct{})}
	go func() {
		defer close(w.closed)
		w.failure = cmp.Or(d.Run(ctx, actions), actions.Close())
	}()
	select {
	case <-drawn:
		return w, nil
	case <-w.closed:
		cancel()
		return nil, unopened(cmp.Or(w.failure, errors.New("it closed at once")))
	}
}

func unopened(cause error) error {
	const instead = `render_mode="rgb_array", a camera and a take need no window`
	return fmt.Errorf("cannot open the window: %w; %s", cause, instead)
}

func (d Desktop) options(world *sim.World, stage geom.XYZ) session.Options {
	settings := world.Settings().Clone()
	return session.Options{
		Assets: &assets.Library{},
		Show:   show.Default(),
		Override: func(s *show.Show, file show.File) error { // of the first show, and of any that a person opens
			s.Output.Muted = true
			if d.target != "" {
				s.Output.SACN.To = []string{d.target}
			}
			if !file.SetsStage {
				s.Stage = sim.Stage{Size: cmp.Or(stage, s.Stage.Size), Open: stage == geom.XYZ{}}
			}
			castVehicles(s, &settings)
			return s.Validate()
		},
		Prepare: func(w *sim.World) (placed bool, err error) {
			for i := range w.Count() {
				w.Drone(i).Replay("", world.Drone(i).Pose())
			}
			return true, nil
		},
		Trackers:  &dmx.TrackerReceiver{},
		ConfigDir: d.ConfigDir,
		Log:       io.Discard,
		Muted:     true, // the speaker
	}
}

// castVehicles gives a show the vehicles of another world. They are only shown, so none is flagged for how it flies.
func castVehicles(s *show.Show, from *sim.Settings) {
	s.Designs = from.Designs
	s.Vehicle = sim.DefaultSettings().Vehicle
	s.Vehicle.Name = cmp.Or(from.Fleet.Member(0).Vehicle, from.Vehicle.Name)
	s.Flight = sim.DefaultSettings().Flight
	s.Fleet = sim.DefaultSettings().Fleet
	s.Fleet.Count = from.Fleet.Count
	for _, m := range from.Fleet.Drones {
		s.Fleet.Drones = append(s.Fleet.Drones, sim.Member{Badge: m.Badge, Vehicle: m.Vehicle})
	}
	limits := take.SettingLimits()
	s.Safety = take.Safety{Spacing: limits.Spacing.Min, Speed: limits.Speed.Max, Acceleration: limits.Acceleration.Max}
}

// show waits until a step of the world is due, and shows it.
func (w *Window) show(world *sim.World, bodies *scene.Scene) {
	select {
	case <-w.closed:
		return
	default:
	}
	time.Sleep(w.pace.wait(time.Now(), world.StepTime()))
	if w.bodies == nil || !slices.EqualFunc(w.bodies.Bodies, bodies.Bodies, looksAlike) {
		w.bodies = bodies // only then, since a new scene has its shadows drawn anew
	}
	w.session.Reflect(world, w.bodies)
}

func looksAlike(a, b scene.Body) bool { return a.Place == b.Place && a.Colour == b.Colour }

// Close closes it, and ends any stream properly. The window may be nil. The error is that of its failure.
func (w *Window) Close() error {
	if w == nil {
		return nil
	}
	w.cancel()
	<-w.closed
	return w.failure
}

// pace holds steps to the wall clock.
type pace struct{ due time.Time }

// wait returns how long it is until a further step of some seconds has passed. A short delay is made up for, so the
// program's time to think costs nothing. After a long one the clock starts anew, with no rush.
func (p *pace) wait(now time.Time, seconds float64) time.Duration {
	const longestDelay = 100 * time.Millisecond
	if now.Sub(p.due) > longestDelay {
		p.due = now
	}
	p.due = p.due.Add(time.Duration(seconds * float64(time.Second)))
	return p.due.Sub(now)
}
