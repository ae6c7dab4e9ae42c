package preview

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/scene"
)

var (
	stage = r3.Box{Min: r3.Vec{X: -10, Y: -10}, Max: r3.Vec{X: 10, Y: 10, Z: 10}}
	shape = &sim.Shape{Size: 0.2, Bounds: r3.Box{Max: r3.Vec{X: 0.3, Y: 0.3, Z: 0.1}}}
	empty = scene.New(nil)
)

func viewFrom(x float64) render.View {
	shot := sim.Shot{Position: r3.Vec{X: x, Z: 2}, Attitude: geom.Identity(), FOV: 1.5}
	return render.Through(shot, stage, render.Rect{W: 640, H: 360})
}

// usualOrder has two drones, of which the first is left out, and a beam.
func usualOrder() Order {
	drone := sim.DroneState{Shape: shape, Motion: sim.Motion{Position: r3.Vec{X: 4, Z: 2}, Attitude: geom.Identity()}}
	return Order{
		Snapshot: &sim.Snapshot{Scene: empty, Bounds: stage, Drones: []sim.DroneState{drone, drone}},
		Beams:    []rig.Beam{{From: r3.Vec{X: 8, Z: 9}, To: r3.Vec{X: 8}, Width: 2}},
		View:     viewFrom(0), Subject: Subject{Scale: 1, Drone: 1},
	}
}

func (l *lane[T]) wait() {
	for running := true; running; time.Sleep(time.Millisecond) {
		l.mutex.Lock()
		running = l.running
		l.mutex.Unlock()
	}
}

// finish asks for a picture at a time, and returns what is shown once all is drawn.
func finish(f *Finder, at time.Duration, o Order) *Frame {
	f.Ask(start.Add(at), o)
	f.lane.wait()
	return f.Ask(start.Add(at), o)
}

func TestOnlyWhatShowsCountsAsAChange(t *testing.T) {
	for _, c := range []struct {
		name   string
		shows  bool
		change func(*Order)
	}{
		{"the view", true, func(o *Order) { o.View = viewFrom(0.1) }},
		{"the scale", true, func(o *Order) { o.Scale = 2 }},
		{"the scene", true, func(o *Order) { o.Snapshot.Scene = scene.New(nil) }},
		{"another drone", true, func(o *Order) { o.Snapshot.Drones[1].Position.Z++ }},
		{"its colour", true, func(o *Order) { o.Snapshot.Drones[1].Colour[0]++ }},
		{"a beam", true, func(o *Order) { o.Beams[0].To.Y++ }},
		{"the number of beams", true, func(o *Order) { o.Beams = nil }},
		{"the drone that is left out", false, func(o *Order) { o.Snapshot.Drones[0].Position.Z++ }},
		{"the time in a still scene", false, func(o *Order) { o.Snapshot.Time++ }},
		{"a tremor", false, func(o *Order) { o.View = viewFrom(1e-4) }},
	} {
		o := usualOrder()
		old := o.copied()
		c.change(&o)
		if shift := o.shift(&old, false); shift >= unseen != c.shows {
			t.Errorf("a change of %s moves the picture by %g pixels", c.name, shift)
		}
	}
}

func TestAnAnimatedSceneIsDrawnAgainAsTimePasses(t *testing.T) {
	place := scene.Scaling(1)
	o := usualOrder()
	o.Snapshot.Scene = scene.New([]scene.Body{
		{Mesh: scene.Cube(), Place: place, Scenery: true, Motion: func(float64) scene.Transform { return place }},
	})
	f := &NewStudio().Camera
	first := finish(f, 0, o)
	o.Snapshot.Time++
	if finish(f, 2*interval, o) == first {
		t.Error("the first frame still shows")
	}
}

func TestAStillPictureIsSharpenedAndThenLeftAlone(t *testing.T) {
	f := &NewStudio().Camera
	o := usualOrder()
	if size := finish(f, 0, o).Picture.Rect.Size(); size != image.Pt(480, 270) {
		t.Errorf("the first frame has %v pixels", size)
	}
	sharp := finish(f, settling, o)
	if size := sharp.Picture.Rect.Size(); size != image.Pt(640, 360) || sharp.Covers != o.View.Area {
		t.Errorf("the still frame has %v pixels, and covers %v", size, sharp.Covers)
	}
	if finish(f, time.Hour, o) != sharp {
		t.Error("it was drawn again")
	}
}

func TestAskingNeverWaitsAndTheNewestOrderWins(t *testing.T) {
	f := &NewStudio().Camera
	o := usualOrder()
	shown := finish(f, 0, o)
	pixels := slices.Clone(shown.Picture.Pix)

	f.lane.turn <- struct{}{} // as if another picture took very long
	for i := range 5 {
		o.View = viewFrom(float64(i + 1))
		if f.Ask(start.Add(time.Duration(i+1)*interval), o) != shown {
			t.Fatal("the picture changed while none could be drawn")
		}
	}
	o.Snapshot.Drones[0].Position.X = 99
	<-f.lane.turn
	f.lane.wait()
	if !bytes.Equal(shown.Picture.Pix, pixels) {
		t.Error("the picture was drawn on while it was shown")
	}
	next := f.Ask(start.Add(5*interval), o)
	if next.View != viewFrom(5) || next.Snapshot.Drones[0].Position.X == 99 {
		t.Errorf("the next frame is not of the last order: %+v", next.Order)
	}
}

func TestFollowSpotsShow(t *testing.T) {
	o := usualOrder()
	lit := finish(&NewStudio().Camera, 0, o)
	o.Beams = nil
	if bytes.Equal(lit.Picture.Pix, finish(&NewStudio().Camera, 0, o).Picture.Pix) {
		t.Error("the picture is the same without the beam")
	}
}

func TestAPictureThatWasPutAwayDoesNotComeBackStale(t *testing.T) {
	s := NewStudio()
	o := usualOrder()
	finish(&s.Inset, 0, o)
	o.View = viewFrom(1)
	s.Inset.Ask(start.Add(interval), o)
	for range 2 {
		if err := s.EndTick(); err != nil {
			t.Fatal(err)
		}
	}
	s.Inset.lane.wait()
	if s.Inset.Ask(start.Add(time.Minute), o) != nil {
		t.Error("an old picture shows")
	}
	if finish(&s.Inset, time.Minute, o) == nil {
		t.Error("no new one comes")
	}
}

func TestAFaultInDrawingIsReportedOnce(t *testing.T) {
	s := NewStudio()
	s.Stage.lane.submit(func() *Frame { panic("a fault") })
	s.Stage.lane.wait()
	if err := s.EndTick(); err == nil || !strings.Contains(err.Error(), "a fault") || s.EndTick() != nil {
		t.Errorf("the error is %v", err)
	}
	if finish(&s.Camera, 0, usualOrder()) == nil {
		t.Error("nothing else can be drawn")
	}
}
