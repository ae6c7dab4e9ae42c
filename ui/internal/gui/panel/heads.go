package panel

import (
	"fmt"
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/gui/widget"
)

// Heads sets up the moving heads that follow the drone or a target.
type Heads struct {
	head        widget.List
	rig         rigList
	calibration *calibration
}

// NewHeads returns the panel with a rig's first fixture type open.
func NewHeads() *Heads {
	p := &Heads{}
	p.rig.types.Open(0)
	return p
}

// Title names the panel.
func (*Heads) Title() string { return "Heads" }

const channelsHint = "Channels are coarse, then fine; 0 for none. Swap the ends of a range to reverse it."

var (
	travels   = setting.Range{Min: -720, Max: 720, Unit: "°"}
	channels  = setting.Range{Max: outputLimits.Address.Max}
	mountings = map[string]geom.XYZ{"hung": {}, "standing": {180, 0, 0}}
)

// Busy reports whether a head is being calibrated.
func (p *Heads) Busy() bool { return p.calibration != nil }

// Cancel ends the calibration.
func (p *Heads) Cancel(c *Context) {
	p.calibration = nil
	c.Output.EndTrial()
}

func (p *Heads) describe(f *widget.Form, c *Context) {
	if p.calibration != nil {
		if p.calibration.describe(f, c) {
			p.Cancel(c)
		}
		return
	}
	c.freezeIfLocked(f)
	p.rig.describe(f, c)
	f.Heading("Follow spots")
	f.Note("Moving heads that aim at the drone or at a target. Their channels count from 1, as in their manual.")
	heads := &c.draft.Output.Heads
	for i := range indexes(heads) {
		p.describeItem(f, c, i)
	}
	if f.Push("Add a head") {
		p.head.Open(len(*heads))
		*heads = append(*heads, c.draft.NextHead(c.Snapshot.Scene))
	}
	if len(c.draft.Scene.Base.Heads) == 0 {
		f.Note("Or load an MVR rig under Stage, and choose from its heads here.")
	}
}

func (p *Heads) describeItem(f *widget.Form, c *Context, index int) {
	heads := &c.draft.Output.Heads
	head := &(*heads)[index]
	detail := fmt.Sprintf("universe %d, address %d", head.Universe, head.Address)
	doubts := c.draft.Doubts(*head)
	if len(doubts) > 0 {
		detail = "check · " + detail
	}
	if !f.Item(&p.head, index, head.Name, detail) {
		return
	}
	for _, doubt := range doubts {
		f.Warning(doubt)
	}
	row := f.ButtonRow(2)
	if row.Button("Calibrate") && c.beginTask(f) {
		p.calibration = &calibration{head: index, aim: head.Middle()}
	}
	if row.Button("Delete") {
		c.name("Delete " + head.Name)
		*heads = slices.Delete(*heads, index, index+1)
		p.head = widget.List{}
		return
	}
	c.about(f, head.Name, func() { describeHead(f, c, head) })
}

func describeHead(f *widget.Form, c *Context, h *dmx.Head) {
	f.Entry("Name", &h.Name, "")
	chooseTarget(f, c, "Follows", &h.Target, "the drone")
	if drones := c.draft.Fleet.Count; drones > 1 && h.Target == "" {
		widget.Field(f, "Follows drone", &h.Drone, setting.Range{Min: 1, Max: float64(drones)})
	}
	widget.Field(f, "Universe", &h.Universe, outputLimits.Universe)
	widget.Field(f, "Address", &h.Address, outputLimits.Address)
	widget.Fields(f, "Position", h.Position[:], limits.Place)
	mounting := ""
	for name, angles := range mountings {
		if angles == h.Mounting {
			mounting = name
		}
	}
	if widget.Choice(f, "Mounting", &mounting, []string{"hung", "standing"}) {
		h.Mounting = mountings[mounting]
	}
	widget.Fields(f, "About X, Y, Z", h.Mounting[:], limits.Heading)
	widget.Fields(f, "Pan range", h.Pan[:], travels)
	widget.Fields(f, "Pan channels", h.PanChannels[:], channels)
	widget.Fields(f, "Tilt range", h.Tilt[:], travels)
	widget.Fields(f, "Tilt channels", h.TiltChannels[:], channels)
	describeValues(f, &h.PanValues, &h.TiltValues)
	f.Note(channelsHint)
	f.Range("Lead time", &h.Lead, outputLimits.Lead)
	describeZoom(f, h)
	describeLevels(f, c, h.Name, &h.Levels, h.Slots()+1)
}

func describeZoom(f *widget.Form, h *dmx.Head) {
	if zoomed := h.Zoom != nil; f.Toggle("Zoom keeps the spot's size", &zoomed) {
		h.Zoom = nil
		if zoomed {
			h.Zoom = &dmx.Zoom{Channels: [2]int{h.Slots() + 1}}
			h.Zoom.SetDefaults()
		}
	}
	if z := h.Zoom; z != nil {
		widget.Fields(f, "Zoom channels", z.Channels[:], channels)
		widget.Fields(f, "Zoom range", z.Range[:], outputLimits.Beam)
		f.Range("Spot size", &z.Spot, outputLimits.Spot)
	}
}

// describeValues shows where a travel ends, for a fixture that keeps part of the channel for something else.
func describeValues(f *widget.Form, pan, tilt *[2]int) {
	words := setting.Range{Max: 0xFFFF}
	if *pan != [2]int{} {
		widget.Fields(f, "Pan values", pan[:], words)
	}
	if *tilt != [2]int{} {
		widget.Fields(f, "Tilt values", tilt[:], words)
	}
}

// describeLevels edits the fixed levels of a head or a fixture type. A new one takes the free channel.
func describeLevels(f *widget.Form, c *Context, owner string, levels *[]dmx.Level, free int) {
	for i := range indexes(levels) {
		row := f.Labelled("Channel, level")
		name := fmt.Sprint("Level ", i+1)
		widget.NumberField(f.UI, row.Column(0, 3, 4), name+" channel", &(*levels)[i].Channel, outputLimits.Address)
		widget.NumberField(f.UI, row.Column(1, 3, 4), name+" value", &(*levels)[i].Value, outputLimits.Level)
		if f.Button(row.Column(2, 3, 4), "Remove", false) {
			c.name("Remove a level from " + owner)
			*levels = slices.Delete(*levels, i, i+1)
		}
	}
	if f.Push("Add a fixed level, such as a dimmer") {
		c.name("Add a level to " + owner)
		*levels = append(*levels, dmx.Level{Channel: free, Value: int(outputLimits.Level.Max)})
	}
}
