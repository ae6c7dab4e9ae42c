package cockpit

import (
	"math"
	"strings"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/preview"
	"drone-sim/ui/internal/gui/widget"
)

// order returns the order for a solid picture of a view, without the drone that is flown.
func (c *Cockpit) order(view render.View) preview.Order {
	s := c.session
	return preview.Order{
		Snapshot: &s.Snapshot, Beams: s.Output.Status.Beams, View: view,
		Subject: preview.Subject{Scale: c.Scale(), Drone: s.Flight.Selected() + 1},
	}
}

// drawCameraView draws the whole of the streamed camera's picture, as large as it fits in an area.
func (c *Cockpit) drawCameraView(scene *render.Scene, area render.Rect) {
	frame := fitted(area, sim.Aspect)
	if frame.W < 1 || frame.H < 1 {
		return
	}
	c.drawStreamed(scene, frame, &c.studio.Camera, c.Display.SolidCamera)
	c.drawGuides(frame)
}

// drawStreamed draws what the streamed camera sees. While a pose is being matched that is the wireframe with its
// axes, since the questions are about them.
func (c *Cockpit) drawStreamed(scene *render.Scene, frame render.Rect, finder *preview.Finder, solid bool) {
	view := render.Through(c.session.Flight.Drone().Camera, scene.Stage, frame)
	posing := c.session.Output.Posing()
	if solid && !posing {
		finished := finder.Ask(c.session.Now, c.order(view))
		c.drawFinished(frame, finished)
		if finished != nil {
			render.DrawPlots(&c.Canvas, finished.View, scene.Snapshot)
		}
		return
	}
	wires := *scene
	wires.Bare = !posing
	before := c.Clip(frame)
	wires.Draw(&c.Canvas, view)
	render.DrawPlots(&c.Canvas, view, scene.Snapshot)
	c.Clip(before)
}

// drawFinished fills an area with a camera's picture, or with darkness until there is one.
func (c *Cockpit) drawFinished(area render.Rect, frame *preview.Frame) {
	if frame == nil {
		c.Fill(area, widget.Well)
		return
	}
	c.Picture(area, frame.Picture)
}

// drawInset draws the streamed camera's picture, or a sensor's image, at the top of a column.
func (c *Cockpit) drawInset(scene *render.Scene, column render.Rect) {
	d := &c.Display
	posing := c.session.Output.Posing()
	if !d.Inset && !posing {
		return
	}
	switch {
	case !d.InsetIsStreamed() && !posing:
		c.drawSensorInset(scene, column)
	case d.View != panel.ViewCamera:
		frame := c.beginInset(column, sim.Aspect)
		c.drawStreamed(scene, frame, &c.studio.Inset, d.Image != panel.Wireframe)
		c.drawGuides(frame)
		c.tagInset(frame, "CAMERA")
	}
}

func (c *Cockpit) drawSensorInset(scene *render.Scene, column render.Rect) {
	s := c.session
	wanted := preview.Sensor{Show: s.Document.Show(), Camera: c.Display.Camera, Image: c.Display.Image}
	spec := wanted.Spec(s.Flight.Selected() + 1)
	lens := wanted.Show.Moment(&s.Snapshot).Lens(spec)
	frame := c.beginInset(column, geom.Clamp(float64(lens.Width)/float64(lens.Height), 0.5, 20))
	fov := 2 * math.Atan(float64(lens.Width)/2/lens.Focal)
	shot := sim.Shot{Position: lens.Position, Attitude: lens.Attitude, FOV: fov}
	order := c.order(render.Through(shot, scene.Stage, frame))
	order.Sensor = wanted
	order.Drone = spec.Drone
	c.drawFinished(frame, c.studio.Inset.Ask(s.Now, order))
	c.tagInset(frame, strings.ToUpper(string(wanted.Image)))
}

// beginInset begins a card at the top of a column, and returns the place in it for a picture of some proportions.
func (c *Cockpit) beginInset(column render.Rect, aspect float64) render.Rect {
	const border = 2
	frame := render.Rect{X: math.Round(column.X + border), Y: math.Round(column.Y + border)}
	frame.W = math.Round(column.W - 2*border)
	frame.H = math.Round(frame.W / aspect)
	c.Card("inset", frame.Inset(-border, -border))
	return frame
}

func (c *Cockpit) tagInset(frame render.Rect, title string) {
	tag := frame.Inset(2, 2).Top(widget.LineHeight)
	tag.W = min(tag.W, c.Width(title, render.Small)+8)
	c.Rounded(tag, 4, widget.Panel)
	c.Say(tag, title, render.Small, render.Centre, widget.Dim)
}

// endPictures ends the studio's tick. After a failure the window goes back to the wireframe, which needs no studio.
func (c *Cockpit) endPictures() {
	if err := c.studio.EndTick(); err != nil {
		c.session.Notices.Warn("%v", err)
		c.Display.SolidStage = false
		c.Display.SolidCamera = false
		c.Display.Image = panel.Wireframe
		c.Display.Lidar = false
	}
}
