package panel

import (
	"fmt"
	"slices"
	"strings"

	"drone-sim/dmx"
	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

var outputLimits = dmx.SettingLimits()

// extraOutputRows add the settings that only one output has. They are shown while it is on.
var extraOutputRows = map[dmx.Protocol]func(*widget.Form, *dmx.Settings){
	dmx.ProtocolSACN:        describeSACN,
	dmx.ProtocolArtNet:      describeArtNet,
	dmx.ProtocolPSN:         describePSN,
	dmx.ProtocolOpenTrackIO: describeOpenTrackIO,
	dmx.ProtocolFreeD:       describeFreeD,
	dmx.ProtocolOSC:         describeOSC,
}

// Output sets what is sent, and where.
type Output struct{}

// Title names the panel.
func (*Output) Title() string { return "Output" }

func (*Output) describe(f *widget.Form, c *Context) {
	o := &c.draft.Output
	c.freezeIfLocked(f)
	f.Heading("Patch")
	widget.Field(f, "Universe", &o.Universe, outputLimits.Universe)
	widget.Field(f, "Address", &o.Address, outputLimits.Address)
	widget.Field(f, "Rate", &o.Rate, outputLimits.Rate)
	describeInterface(f, &o.Interface)
	f.Entry("Source name", &o.Name, "")

	f.Heading("Send")
	for _, output := range dmx.Outputs() {
		describeCommonRow(f, output, &o.Settings)
		describeLamps(f, output.Protocol, c.Output.Status.Lamps)
	}
	for _, output := range dmx.Outputs() {
		describeExtra := extraOutputRows[output.Protocol]
		if describeExtra != nil && *output.On(&o.Settings) {
			f.Heading(string(output.Protocol))
			describeExtra(f, &o.Settings)
		}
	}
	if api := c.Remote.API; api != nil {
		f.Heading("AirSim API")
		f.Write("Served on "+api.Addr().String(), render.Small, widget.Good)
	}
}

func describeInterface(f *widget.Form, name *string) {
	labels := []string{"chosen by the system"}
	names := []string{""}
	for _, i := range dmx.Interfaces() {
		labels = append(labels, i.String())
		names = append(names, i.Name)
	}
	current := *name
	if i := slices.Index(names, *name); i >= 0 {
		current = labels[i]
	}
	if widget.Select(f, "Interface", &current, labels) {
		*name = names[slices.Index(labels, current)]
	}
}

// describeCommonRow adds what every output has: its switch and its targets. The targets can be given while it is
// off, so that turning it on need not broadcast first.
func describeCommonRow(f *widget.Form, output dmx.Output, s *dmx.Settings) {
	const switchWidth, gap = 124, 8
	name := string(output.Protocol)
	row := f.Row(widget.RowHeight)
	f.Switch(row.CutLeft(switchWidth), name, output.On(s))
	row.CutLeft(gap)
	targets := strings.Join(*output.To(s), ", ")
	hint := "HOST:PORT"
	if output.Everywhere != "" {
		hint = output.Everywhere + ", or HOST"
	}
	if f.TextField(row, name+" to", &targets, hint) {
		*output.To(s) = strings.FieldsFunc(targets, func(r rune) bool { return strings.ContainsRune(",; ", r) })
	}
}

func describeLamps(f *widget.Form, protocol dmx.Protocol, lamps []dmx.Lamp) {
	for _, lamp := range lamps {
		if lamp.Protocol != protocol {
			continue
		}
		where := strings.TrimLeft(strings.TrimPrefix(lamp.String(), string(protocol)), ", ")
		switch {
		case lamp.Fault != "":
			f.Write(where+": "+lamp.Fault, render.Small, widget.Bad)
		case lamp.Warning != "":
			f.Warning(where + ": " + lamp.Warning)
		default:
			f.Write(fmt.Sprintf("%s, %.0f Hz", where, lamp.Rate), render.Small, widget.Good)
		}
	}
}

func describeSACN(f *widget.Form, s *dmx.Settings) {
	widget.Field(f, "Priority", &s.SACN.Priority, outputLimits.Priority)
	f.Toggle("Claim only our slots (per-address priority)", &s.SACN.PerAddress)
	f.Toggle("Mark as preview data", &s.SACN.Preview)
	widget.Field(f, "Sync universe", &s.SACN.Sync, outputLimits.Sync)
	f.Note("Sync universe 0 sends no synchronisation packets.")
	f.Toggle("Look for other sources while multicasting", &s.SACN.LookForSources)
	f.Note("Looking uses port 5568, which a visualizer on this computer may need.")
}

func describeArtNet(f *widget.Form, s *dmx.Settings) {
	widget.Field(f, "Wire universe", &s.ArtNet.Universe, outputLimits.ArtNetUniverse)
	number := s.ArtNet.Universe
	f.Note("Net %d, sub-net %d, universe %d. A receiver that counts from 1 calls it %d.",
		number>>8, number>>4&15, number&15, number+1)
	f.Toggle("Send ArtSync", &s.ArtNet.Sync)
	f.Toggle("Answer polls", &s.ArtNet.AnswerPolls)
	f.Toggle("Send from port 6454", &s.ArtNet.FromPort6454)
	f.Note("These two use port 6454, which a visualizer on this computer may need.")
}

func describePSN(f *widget.Form, s *dmx.Settings) { describePSNAxes(f, &s.PSN.Axes) }

// describePSNAxes keeps them valid: an axis that is chosen twice trades places.
func describePSNAxes(f *widget.Form, axes *[3]dmx.Axis) {
	letter := func(a dmx.Axis) string { return strings.TrimPrefix(string(a), "-") }
	for i, label := range [...]string{"PSN X is", "PSN Y is", "PSN Z is"} {
		chosen := axes[i]
		if widget.Choice(f, label, &chosen, dmx.Axes()) {
			holder := slices.IndexFunc(axes[:], func(a dmx.Axis) bool { return letter(a) == letter(chosen) })
			axes[holder] = axes[i]
			axes[i] = chosen
		}
	}
}

func describeOpenTrackIO(f *widget.Form, s *dmx.Settings) {
	widget.Field(f, "First source", &s.OpenTrackIO.Source, outputLimits.Source)
}

func describeFreeD(f *widget.Form, s *dmx.Settings) {
	widget.Field(f, "First camera", &s.FreeD.Camera, outputLimits.Camera)
	f.Note("Zoom is the focal length in 0.01 mm, on a sensor 36 mm wide. Focus is in cm.")
}

func describeOSC(f *widget.Form, s *dmx.Settings) {
	f.Toggle("Send bundles, which suit a fleet", &s.OSC.Bundles)
}
