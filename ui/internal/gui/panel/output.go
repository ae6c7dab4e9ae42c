package panel

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"drone-sim/dmx"
	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

var outputLimits = dmx.SettingLimits()

// Output sets what is sent, and where.
type Output struct {
	interfaces []dmx.Interface
	listed     time.Time
}

// Title names the panel.
func (*Output) Title() string { return "Output" }

func (p *Output) describe(f *widget.Form, c *Context) {
	o := &c.draft.Output
	c.freezeIfLocked(f)
	f.Heading("Patch")
	widget.Field(f, "Universe", &o.Universe, outputLimits.Universe)
	widget.Field(f, "Address", &o.Address, outputLimits.Address)
	widget.Field(f, "Rate", &o.Rate, outputLimits.Rate)
	p.describeInterface(f, &o.Interface, c.Now())
	f.Entry("Source name", &o.Name, "")

	if describeProtocol(f, c, dmx.ProtocolSACN, &o.SACN.On, &o.SACN.To, "multicast") {
		widget.Field(f, "Priority", &o.SACN.Priority, outputLimits.Priority)
		f.Toggle("Claim only our slots (per-address priority)", &o.SACN.PerAddress)
		f.Toggle("Mark as preview data", &o.SACN.Preview)
		widget.Field(f, "Sync universe", &o.SACN.Sync, outputLimits.Sync)
		f.Note("Sync universe 0 sends no synchronisation packets.")
	}
	if describeProtocol(f, c, dmx.ProtocolArtNet, &o.ArtNet.On, &o.ArtNet.To, "broadcast") {
		widget.Field(f, "Wire universe", &o.ArtNet.Universe, outputLimits.ArtNetUniverse)
		wire := o.ArtNet.Universe
		f.Note("Net %d, sub-net %d, universe %d. A receiver that counts from 1 calls it %d.", wire>>8, wire>>4&15, wire&15, wire+1)
		f.Toggle("Send ArtSync", &o.ArtNet.Sync)
	}
	if describeProtocol(f, c, dmx.ProtocolPSN, &o.PSN.On, &o.PSN.To, "multicast") {
		describePSNAxes(f, &o.PSN.Axes)
	}
	if address := c.APIAddress(); address != "" {
		f.Heading("AirSim API")
		f.Write("Served on "+address, render.Small, widget.Good)
	}
}

func (p *Output) describeInterface(f *widget.Form, name *string, now time.Time) {
	if now.Sub(p.listed) > 2*time.Second { // asking the system is too slow for every frame
		p.interfaces, p.listed = dmx.Interfaces(), now
	}
	labels, names, current := []string{"chosen by the system"}, []string{""}, *name
	for _, i := range p.interfaces {
		labels, names = append(labels, i.String()), append(names, i.Name)
	}
	if i := slices.Index(names, *name); i >= 0 {
		current = labels[i]
	}
	if widget.Select(f, "Interface", &current, labels) {
		*name = names[slices.Index(labels, current)]
	}
}

// describeProtocol adds what every protocol has, and reports whether it is on. The targets can be
// given while it is off, so that turning it on need not broadcast first.
func describeProtocol(f *widget.Form, c *Context, protocol dmx.Protocol, on *bool, to *[]string, everywhere string) bool {
	f.Heading(string(protocol))
	f.Toggle("Send "+string(protocol), on)
	targets := strings.Join(*to, ", ")
	if f.Entry(string(protocol)+" to", &targets, everywhere+", or HOST[:PORT], …") {
		*to = strings.FieldsFunc(targets, func(r rune) bool { return strings.ContainsRune(",; ", r) })
	}
	for _, lamp := range c.Status.Lamps {
		if lamp.Protocol == protocol && lamp.Fault != "" {
			f.Write(fmt.Sprintf("%s: %s", lamp, lamp.Fault), render.Small, widget.Bad)
		} else if lamp.Protocol == protocol {
			f.Write(fmt.Sprintf("%s, %.0f Hz", lamp, lamp.Rate), render.Small, widget.Good)
		}
	}
	return *on
}

// describePSNAxes keeps the map valid: an axis that is chosen twice trades places.
func describePSNAxes(f *widget.Form, axes *[3]dmx.Axis) {
	letter := func(a dmx.Axis) string { return strings.TrimPrefix(string(a), "-") }
	for i, label := range [...]string{"PSN X is", "PSN Y is", "PSN Z is"} {
		if chosen := axes[i]; widget.Choice(f, label, &chosen, dmx.Axes()) {
			axes[slices.IndexFunc(axes[:], func(a dmx.Axis) bool { return letter(a) == letter(chosen) })] = axes[i]
			axes[i] = chosen
		}
	}
}
