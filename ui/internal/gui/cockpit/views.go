package cockpit

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/gui/keyview"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/preview"
	"drone-sim/ui/internal/gui/widget"
)

// viewpoint is what is remembered of a 3D view.
type viewpoint struct {
	orbit render.Orbit
	trail render.Trail
}

// steer lets the pointer turn and zoom the orbit, and reports whether it did.
func (v *viewpoint) steer(hand widget.Hand) bool {
	v.orbit.Drag(hand.Moved.X, hand.Moved.Y)
	v.orbit.Zoom(hand.Wheel)
	return hand.Moved != render.Point{} || hand.Wheel != 0
}

// beginScene begins the surface of a 3D view, and returns what the pointer does to it.
func (c *Cockpit) beginScene(area render.Rect) widget.Hand {
	c.Surface("scene", area)
	return c.Hand(area, "Scene")
}

// followTrail starts the trail afresh for another drone, or for a pose that is not flown.
func (c *Cockpit) followTrail() {
	if selected := c.session.Flight.Selected(); c.session.Output.Posing() || selected != c.trailed {
		c.stage.trail = render.Trail{}
		c.trailed = selected
	}
	c.stage.trail.Add(c.session.Flight.Drone(), c.session.Snapshot.Time)
}

// sketch is the line that one drone of a take flies.
type sketch struct {
	reel   *assets.Reel
	drone  int
	points []r3.Vec
}

// of returns the line, or none for a take that is too long for one to be read.
func (k *sketch) of(reel *assets.Reel, drone int) []r3.Vec {
	const longest, rate = 120, 10 // s, points a second
	if reel == k.reel && drone == k.drone {
		return k.points
	}
	*k = sketch{reel: reel, drone: drone}
	if reel != nil && drone < reel.Drones() {
		cursor := &reel.Cursors()[drone]
		start, end := reel.Span()
		if end-start > longest {
			return nil
		}
		for at := start; at < end+1.0/rate; at += 1.0 / rate {
			k.points = append(k.points, cursor.At(at).Position)
		}
	}
	return k.points
}

// shownStage returns the flight bounds, or in open air a low stage that follows the drone in steps.
func shownStage(s *session.Session) r3.Box {
	stage := s.Document.Show().Stage
	p := s.Flight.Drone().Position
	if stage.Open {
		stage.Open = false
		stage.Centre[0] = p.X - math.Remainder(p.X, stage.Size[0])
		stage.Centre[1] = p.Y - math.Remainder(p.Y, stage.Size[1])
		stage.Size[2] = max(stage.Size[2]/4, p.Z-stage.Centre[2])
	}
	return stage.Bounds()
}

func (c *Cockpit) scene() render.Scene {
	s := c.session
	scene := render.Scene{
		Snapshot: &s.Snapshot,
		Stage:    shownStage(s),
		Open:     s.Document.Show().Stage.Open,
		Trail:    &c.stage.trail,
		Beams:    s.Output.Status.Beams,
		Chosen:   s.Flight.Selected(),
		Path:     c.sketch.of(s.Transport.Reel, s.Flight.Selected()),
	}
	if len(s.Snapshot.Drones) > 1 || s.Flight.Drone().Replayed { // a pilot alone knows the speed
		scene.Flagged = s.Document.Show().Safety.Breaches(&s.Snapshot)
		for _, v := range s.Transport.Check.Violations {
			current := v.From <= s.Transport.Time && s.Transport.Time <= v.To
			if current && v.Drone < len(scene.Flagged) && s.Snapshot.Drones[v.Drone].Replayed {
				scene.Flagged[v.Drone] = true
			}
		}
	}
	for _, p := range s.Document.Show().Positions {
		scene.Marks = append(scene.Marks, render.Mark{Position: p.Position.Vec(), Name: p.Name})
	}
	if len(s.Snapshot.Scene.Bodies) > 0 {
		scene.Bodies = s.Snapshot.Scene.At(s.Snapshot.SceneTime(), s.Snapshot.Bounds.Min.Z, nil)
	}
	if c.Display.Lidar {
		scene.Cloud = c.studio.Lidar.Ask(s.Now, s.Document.Show(), &s.Snapshot, s.Flight.Selected()+1)
	}
	scene.Ghost = c.ghost.follow(s.Flight.Drone(), s.Snapshot.Time)
	if camera := s.Document.Show().Camera; camera.Look && camera.Target == "" {
		scene.Marks = append(scene.Marks, render.Mark{Position: camera.LookAt.Vec(), Name: "Look-at"})
	}
	return scene
}

// drawStage fills an area with the chosen view, composed for the part that no card covers.
func (c *Cockpit) drawStage(scene *render.Scene, area, free render.Rect) {
	hand := c.beginScene(area)
	frame := free
	narrowestInset := min(190, 0.75*free.H) // in a low view, a wider one would hide the stage
	insetWidth := geom.Clamp(free.W/3, narrowestInset, 480)
	if c.Display.Inset { // the picture moves aside, as far as it can without shrinking
		frame.W = max(free.W-insetWidth, min(free.W, 1.25*free.H))
	}
	c.flats.follow(c.session, &c.Display)
	if c.showsKeys() {
		c.actions.Report(c.keyView.Work(&c.session.Editor, hand))
	} else {
		c.keyView = keyview.Layer{}
	}
	view, held := c.keyView.HeldView() // some views follow the drone, which follows the key that is dragged
	if !held {
		view = c.steerView(hand, scene.Stage, area, frame)
	}
	inCamera := c.Display.View == panel.ViewCamera
	if !inCamera {
		view = c.drawScene(scene, view)
	}
	if c.showsKeys() {
		c.keyView.Draw(&c.UI, &c.session.Editor, view, free)
	}
	c.drawChips(&free)

	if status := c.session.Remote.AutopilotStatus; status != "" {
		free.CutTop(space)
		free.CutTop(c.Paragraph(free, "PX4: "+status, render.Strong, widget.Accent))
	}
	if gates := len(scene.Snapshot.Scene.Gates); gates > 0 {
		lap := describeLap(c.session.Flight.Drone().Lap, gates, scene.Snapshot.Time)
		c.Say(free.CutTop(widget.RowHeight+space), lap, render.Strong, render.Left, widget.Good)
	}
	free.CutTop(space)
	if inCamera {
		c.drawCameraView(scene, free)
	}
	c.drawInset(scene, free.CutRight(insetWidth))
}

// drawScene draws a view of the stage, and returns the view that it shows. A solid picture comes a little late, so
// all that lies over it is drawn through the view that it was made with.
func (c *Cockpit) drawScene(scene *render.Scene, view render.View) render.View {
	drawn := *scene
	if frame := c.solidStage(view); frame != nil {
		if frame.Lags(view) { // or the drone would shake in a view that follows it
			drawn.Snapshot = frame.Snapshot
			drawn.Chosen = frame.Drone - 1
		}
		drawn.Overlay = true
		view = frame.View
		c.Picture(frame.Covers, frame.Picture)
		c.Fill(view.Area, widget.Night.Fade(dimming(frame.Snapshot)))
	}
	drawn.Draw(&c.Canvas, view)
	render.DrawPlots(&c.Canvas, view, scene.Snapshot)
	return view
}

// dimming returns the share by which a solid stage is darkened, since light lines are lost in daylight.
func dimming(now *sim.Snapshot) float64 {
	const byDay, twilight = 0.4, 0.22 // the second is the sine of the sun's elevation
	height := now.Scene.Surroundings().ToSun(now.SceneTime()).Z
	return byDay * geom.Clamp(height/twilight, 0, 1)
}

// solidStage returns the solid picture for a view of the stage, or nil if none is wanted or finished.
func (c *Cockpit) solidStage(view render.View) *preview.Frame {
	if !c.Display.SolidStage || c.Display.View.Flat() {
		return nil
	}
	order := c.order(view)
	order.Cutaway = true
	return c.studio.Stage.Ask(c.session.Now, order)
}

// showsKeys reports whether the view has the aids for editing. The camera's picture and a running show are kept clear.
func (c *Cockpit) showsKeys() bool {
	running := c.session.Document.Show().Lock && c.session.Transport.Playing
	return !running && c.Display.View != panel.ViewCamera
}

// steerView lets the pointer move the viewpoint, and returns its view. One that cannot be moved gives way to the orbit.
func (c *Cockpit) steerView(hand widget.Hand, stage r3.Box, area, frame render.Rect) render.View {
	if c.Display.View.Flat() {
		return c.steerFlat(hand, stage, area, frame)
	}
	if c.stage.steer(hand) {
		c.Display.View = panel.ViewOrbit
	}
	d := c.session.Flight.Drone()
	switch c.Display.View {
	case panel.ViewChase:
		return render.Chase(d, stage, area, frame)
	case panel.ViewAudience:
		return render.Audience(stage, area, frame)
	default:
		return c.orbit(stage).View(stage, d.Position, area, frame)
	}
}

// orbit returns the orbit of a stage. It begins nearer to a lone drone on a wide one, where things would be specks.
// A fleet, a take or a sequence may use all of the stage.
func (c *Cockpit) orbit(stage r3.Box) render.Orbit {
	const wide, notches = 100, 5 // m, and of the wheel
	orbit := c.stage.orbit
	alone := len(c.session.Snapshot.Drones) == 1 && c.session.Transport.Title() == ""
	if alone && min(stage.Size().X, stage.Size().Y) > wide {
		orbit.Zoom(notches)
	}
	return orbit
}
