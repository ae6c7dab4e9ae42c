package panel

import (
	"drone-sim/sim"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/gui/widget"
)

// Camera sets the streamed camera, and how the window shows the flight.
type Camera struct{}

// Title names the panel.
func (*Camera) Title() string { return "Camera" }

var mountNotes = map[sim.Mount]string{
	sim.MountAuto:   "Banked in stage and cinema, rigid in the other modes.",
	sim.MountBanked: "Leans with speed, along and across its heading.",
	sim.MountLevel:  "Keeps the horizon.",
	sim.MountRigid:  "Bolted to the frame.",
}

func (*Camera) describe(f *widget.Form, c *Context) {
	camera := &c.draft.Camera
	f.Heading("Streamed camera")
	widget.Choice(f, "Mount", &camera.Mount, sim.Mounts())
	f.Note("%s", mountNotes[camera.Mount])
	lens := c.Flight.Lens()
	describeLens(f, &lens.FOV, limits.FOV)
	f.Range("Tilt", &lens.Tilt, limits.Tilt)
	if lens != c.Flight.Lens() {
		c.Flight.SetLens(lens)
	}
	if advice := c.Flight.LensAdvice(); advice != "" && c.Flight.Lens().FOV <= c.Flight.LensStop() {
		f.Note("%s", advice)
	}

	f.Heading("Look-at")
	f.Toggle("Keep a point in the middle of the frame", &camera.Look)
	if chooseTarget(f, c, "Looks at", &camera.Target, "the point below") && camera.Target != "" {
		camera.Look = true
	}
	if camera.Target == "" {
		widget.Fields(f, "Point X, Y, Z", camera.LookAt[:], limits.Place)
	}
	if f.Push("Look at what is ahead") {
		c.press(action.LookAhead)
	}

	describeDisplay(f, c)
}

func describeDisplay(f *widget.Form, c *Context) {
	f.Heading("Frame guides")
	widget.Choice(f, "", &c.Display.Guides.Frame, Frames)
	f.Toggle("Lines at the thirds", &c.Display.Guides.Thirds)
	f.Toggle("Safe areas for action and titles", &c.Display.Guides.Safe)

	f.Heading("This window")
	widget.Choice(f, "", &c.Display.View, Views(c.Transport.Sequence != nil))
	f.Toggle("Solid stage views", &c.Display.SolidStage)
	f.Toggle("Solid camera view", &c.Display.SolidCamera)
	f.Toggle("Camera inset", &c.Display.Inset)
	if solid := c.Display.Image != Wireframe; f.Toggle("Solid inset", &solid) {
		c.Display.Image = Wireframe
		if solid {
			c.Display.Image = Colour
		}
	}
	f.Toggle("Full screen", &c.Display.Fullscreen)
	f.Toggle("Small strip, always on top", &c.Display.Strip)
}
