package panel

import (
	"fmt"
	"slices"

	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Path makes a take from waypoints.
type Path struct{ waypoint widget.List }

// Title names the panel.
func (*Path) Title() string { return "Path" }

func (p *Path) describe(f *widget.Form, c *Context) {
	route := &c.draft.Path
	f.Note("Fly to each shot and drop a waypoint there. The smoothest flight through them becomes a take.")
	row := f.ButtonRow(3)
	if row.Button("Drop one") {
		c.press(action.DropWaypoint)
	}
	if row.DimmedButton("Make the take", len(route.Waypoints) < 2) {
		f.Refuse(c.Transport.MakePath(*route, c.Flight.Drone().Badge))
	}
	if row.ConfirmButton("Clear") {
		c.name("Clear the path")
		route.Waypoints = nil
	}
	f.Toggle("Pass each waypoint at a chosen time", &route.Timed)
	if !route.Timed {
		f.Range("Top speed", &route.Speed, limits.Speed)
		f.Range("Acceleration", &route.Acceleration, takeLimits.Acceleration)
		f.Range("Turn", &route.Turn, limits.Turn)
	}
	for i := range indexes(&route.Waypoints) {
		p.describeWaypoint(f, c, i)
	}
}

func (p *Path) describeWaypoint(f *widget.Form, c *Context, index int) {
	route := &c.draft.Path
	w := &route.Waypoints[index]
	title := fmt.Sprint("Waypoint ", index+1)
	detail := text.Triple(w.Position, 1) + " m"
	if route.Timed {
		detail += " at " + text.Clock(w.Time)
	}
	if !f.Item(&p.waypoint, index, title, detail) {
		return
	}
	c.about(f, title, func() {
		if route.Timed {
			widget.Field(f, "Time", &w.Time, takeLimits.Time)
		}
		widget.Fields(f, "X, Y, Z", w.Position[:], limits.Place)
		widget.Field(f, "Facing", &w.Heading, limits.Heading)
	})
	row := f.ButtonRow(2)
	if row.Button("Set to here") {
		c.name("Move " + title)
		here := c.Flight.Here()
		w.Place = here.Place
		w.FOV = here.FOV
		w.Tilt = here.Tilt
	}
	if row.Button("Delete") {
		c.name("Delete " + title)
		route.Waypoints = slices.Delete(route.Waypoints, index, index+1)
		p.waypoint = widget.List{}
	}
}
