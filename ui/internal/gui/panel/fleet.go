package panel

import (
	"cmp"
	"fmt"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

var takeLimits = take.SettingLimits()

// Fleet sets how many drones fly, in what shape, and what they should keep to.
type Fleet struct{}

// Title names the panel.
func (*Fleet) Title() string { return "Fleet" }

func (*Fleet) describe(f *widget.Form, c *Context) {
	fleet := &c.draft.Fleet
	c.freezeIfLocked(f)
	f.Heading("Fleet")
	widget.Field(f, "Drones", &fleet.Count, limits.Count)
	f.Frozen = false
	if guests := len(c.Snapshot.Drones) - c.Document.Show().Fleet.Count; guests > 0 {
		f.Note("A take or a script has added %d more. The show does not keep added drones.", guests)
	}
	widget.Choice(f, "Formation", &fleet.Formation, sim.Formations())
	if fleet.Formation == sim.FormationGrid || fleet.Formation == sim.FormationCircle {
		f.Toggle("Upright, facing the audience", &fleet.Upright)
	}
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
	fleet := &c.draft.Fleet
	number := c.Flight.Selected() + 1
	f.Heading("Your drone")
	if widget.Field(f, "Number", &number, setting.Range{Min: 1, Max: float64(len(c.Snapshot.Drones))}) {
		c.Flight.Select(number - 1)
	}
	badge := fleet.Badge(number - 1)
	f.Entry("Name", &badge.Name, "")
	written, _ := badge.Colour.MarshalText() // it cannot fail
	if colour := string(written); f.Entry("Colour", &colour, "") {
		f.Refuse(badge.Colour.UnmarshalText([]byte(colour)))
	}
	const usual = "as under Flight"
	vehicle := cmp.Or(fleet.Member(number-1).Vehicle, usual)
	chosen := widget.Select(f, "Vehicle", (*baseName)(&vehicle), vehicleNames(c.draft, usual))
	if chosen || badge != fleet.Badge(number-1) {
		c.draft.ListDrones(number)
		fleet.Drones[number-1].Badge = badge
		fleet.Drones[number-1].Vehicle = strings.TrimPrefix(vehicle, usual)
	}
	universe, address := c.Document.Show().Stream().Place(number - 1)
	f.Note("It is patched at universe %d, address %d.", universe, address)
}

var ruleTexts = map[take.Rule]string{
	take.RuleSpacing: "%.2f m from another", take.RuleSpeed: "%.1f m/s",
	take.RuleAcceleration: "%.1f m/s²", take.RuleBounds: "%.2f m outside",
}

func describeViolations(f *widget.Form, c *Context) {
	const most = 30
	reel := c.Transport.Reel
	check := &c.Transport.Check
	switch {
	case c.Transport.Sequence != nil:
		describeFlaws(f, c)
	case reel == nil:
		f.Note("A drone that is too close, too fast or outside the stage is ringed in red. " +
			"Load a take to check all of it.")
	case check.Running:
		f.Note("Checking %s…", reel.Title())
	case len(check.Violations) == 0:
		f.Note("%s keeps to the limits and the stage, and clear of the scenery.", reel.Title())
	default:
		f.Warning(fmt.Sprintf("Violations in %s: %d. Click one to see it.", reel.Title(), len(check.Violations)))
	}
	for _, v := range check.Violations[:min(most, len(check.Violations))] {
		breach := "through " + v.Object
		if v.Rule != take.RuleScenery {
			breach = fmt.Sprintf(ruleTexts[v.Rule], v.Worst)
		}
		if f.Push(text.Clock(v.From) + "  " + reel.Name(v.Drone) + ": " + breach) {
			c.press(action.Seek, (v.From+v.To)/2)
		}
	}
}
