package panel

import (
	"fmt"
	"slices"

	"drone-sim/input"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

func (p *Takes) describePath(f *widget.Form, c *Context) {
	route := &c.draft.Path
	f.Note("Fly to each shot and drop a waypoint there. The smoothest flight through them becomes a take.")
	buttons := []string{"Drop one", "Make the take", "Clear"}
	if len(route.Waypoints) < 2 {
		buttons = slices.Delete(buttons, 1, 2)
	}
	switch f.Really(buttons...) {
	case "Drop one":
		c.Act(input.DropWaypoint)
	case "Make the take":
		f.Refuse(c.MakePath())
	case "Clear":
		route.Waypoints = nil
	}
	f.Toggle("Pass each waypoint at a chosen time", &route.Timed)
	if !route.Timed {
		f.Range("Top speed", &route.Speed, limits.Speed)
		f.Range("Acceleration", &route.Acceleration, takeLimits.Acceleration)
		f.Range("Turn", &route.Turn, limits.Turn)
	}
	for i := 0; i < len(route.Waypoints); i++ {
		w := &route.Waypoints[i]
		detail := text.Triple(w.Position, 1) + " m"
		if route.Timed {
			detail += " at " + text.Clock(w.Time)
		}
		if !f.Item(&p.waypoint, i, fmt.Sprint("Waypoint ", i+1), detail) {
			continue
		}
		if route.Timed {
			widget.Field(f, "Time", &w.Time, takeLimits.Time)
		}
		widget.Fields(f, "X, Y, Z", w.Position[:], limits.Place)
		widget.Field(f, "Facing", &w.Heading, limits.Heading)
		switch here := c.Here(); f.Really("Set to here", "Delete") {
		case "Set to here":
			w.Place, w.FOV, w.Tilt = here.Place, here.FOV, here.Tilt
		case "Delete":
			route.Waypoints, p.waypoint = slices.Delete(route.Waypoints, i, i+1), widget.List{}
		}
	}
}
