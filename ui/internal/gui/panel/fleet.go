package panel

import (
	"cmp"
	"fmt"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

var takeLimits = take.SettingLimits()

// Fleet sets how many drones fly, in what shape, and what they should keep to.
type Fleet struct{}

// Title names the panel.
func (Fleet) Title() string { return "Fleet" }

func (Fleet) describe(f *widget.Form, c *Context) {
	fleet := &c.draft.Fleet
	c.freezeIfLocked(f)
	f.Heading("Fleet")
	widget.Field(f, "Drones", &fleet.Count, limits.Count)
	f.Frozen = false
	widget.Choice(f, "Formation", &fleet.Formation, sim.Formations())
	f.Range("Spacing", &fleet.Spacing, limits.Spacing)
	if fleet.Formation == sim.FormationNone {
		f.Note("Each drone flies by itself. A second pad flies the drone after yours.")
	} else {
		f.Note("The sticks lead the whole formation. It shrinks to fit the stage.")
	}
	describeDrone(f, c)

	safety := &c.draft.Safety
	f.Heading("Limits to check")
	f.Range("Least distance", &safety.Spacing, takeLimits.Spacing)
	f.Range("Top speed", &safety.Speed, takeLimits.Speed)
	f.Range("Acceleration", &safety.Acceleration, takeLimits.Acceleration)
	describeViolations(f, c)
}

func describeDrone(f *widget.Form, c *Context) {
	fleet, number := &c.draft.Fleet, c.Selected()+1
	f.Heading("Your drone")
	if widget.Field(f, "Number", &number, setting.Range{Min: 1, Max: float64(c.Show().Fleet.Count)}) {
		c.Select(number - 1)
	}
	badge := fleet.Badge(number - 1)
	f.Entry("Name", &badge.Name, "")
	written, _ := badge.Colour.MarshalText() // it cannot fail
	if colour := string(written); f.Entry("Colour", &colour, "") {
		f.Refuse(badge.Colour.UnmarshalText([]byte(colour)))
	}
	const usual = "as under Flight"
	vehicle := cmp.Or(fleet.Member(number-1).Vehicle, usual)
	if widget.Select(f, "Vehicle", (*baseName)(&vehicle), vehicleNames(usual)) || badge != fleet.Badge(number-1) {
		c.draft.ListDrones(number)
		fleet.Drones[number-1].Badge = badge
		fleet.Drones[number-1].Vehicle = strings.TrimPrefix(vehicle, usual)
	}
	universe, address := c.Show().Stream().Place(number - 1)
	f.Note("It is patched at universe %d, address %d.", universe, address)
}

var ruleTexts = map[take.Rule]string{
	take.RuleSpacing: "%.2f m from another", take.RuleSpeed: "%.1f m/s",
	take.RuleAcceleration: "%.1f m/s²", take.RuleBounds: "%.2f m outside",
}

func describeViolations(f *widget.Form, c *Context) {
	const most = 30
	p := &c.Playback
	switch {
	case p.Reel == nil:
		f.Note("A drone that is too close, too fast or outside the stage is ringed in red. Load a take to check all of it.")
	case p.Checking:
		f.Note("Checking %s…", p.Reel.Name())
	case len(p.Violations) == 0:
		f.Note("%s keeps to the limits and the stage.", p.Reel.Name())
	default:
		f.Warning(fmt.Sprintf("Violations in %s: %d. Click one to see it.", p.Reel.Name(), len(p.Violations)))
	}
	for _, v := range p.Violations[:min(most, len(p.Violations))] {
		if f.Buttons(fmt.Sprintf("%s  %s: "+ruleTexts[v.Rule], text.Clock(v.From), p.Reel.Take.Name(v.Drone), v.Worst)) != "" {
			c.Seek((v.From + v.To) / 2)
		}
	}
}
