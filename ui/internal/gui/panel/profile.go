package panel

import (
	"fmt"
	"slices"
	"strings"

	"drone-sim/dmx"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/match"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/browser"
	"drone-sim/ui/internal/gui/widget"
)

// Profile chooses and edits the channel layout.
type Profile struct {
	channel widget.List
	guide   *guide
}

// Title names the panel.
func (*Profile) Title() string { return "Profile" }

// Busy reports whether the guide is running.
func (p *Profile) Busy() bool { return p.guide != nil }

// Cancel ends the guide.
func (p *Profile) Cancel(c *Context) {
	p.guide = nil
	c.Output.EndTrial()
}

func (p *Profile) describe(f *widget.Form, c *Context) {
	if p.guide != nil {
		if p.guide.describe(f, c) {
			p.Cancel(c)
		}
		return
	}
	o := &c.draft.Output
	c.freezeIfLocked(f)
	f.Heading("Channel layout")
	if name := baseName(o.ProfileName); widget.Select(f, "Profile", &name, baseNames(o.ProfileChoices())) {
		o.ChooseProfile(string(name))
	}
	f.Note("%s", o.Profile.Notes)
	if o.Custom != nil && o.ProfileName != show.CustomProfile {
		f.Warning("An edit here replaces this show's custom profile.")
	}
	warnOfShortfalls(f, c.Document.Show())
	if f.Push("Match my visualizer") && c.beginTask(f) {
		p.guide = &guide{match.New(o.Profile, c.draft.Stage), c.Now}
	}

	edited := o.Profile.Clone()
	p.describeChannels(f, c, &edited)
	f.Heading("Receiver")
	widget.Select(f, "Rotation order", &edited.Order, dmx.Orders())
	widget.Fields(f, "Origin", edited.Origin[:], limits.Place)
	f.Entry("Profile name", &edited.Name, "")
	if !show.Equal(edited, o.Profile) {
		edited.Notes = "Edited by hand, and kept in the show."
		o.SetCustom(edited)
	}
	describeProfileFiles(f, c)
}

func (p *Profile) describeChannels(f *widget.Form, c *Context, profile *dmx.Profile) {
	f.Heading("Channels")
	slot := c.draft.Output.Address
	for i := range indexes(&profile.Channels) {
		channel := &profile.Channels[i]
		span := profile.Span(*channel, c.draft.Stage.Box())
		title := text.Slots(slot, channel.Bits/8) + "  " + channel.Label()
		slot += channel.Bits / 8
		if f.Item(&p.channel, i, title, describeSpan(channel, span)) {
			c.about(f, "channel "+channel.Label(), func() { describeChannel(f, channel, span) })
			p.describeChannelButtons(f, c, profile, i)
		}
	}
	if f.Push("Add a channel") {
		p.channel.Open(len(profile.Channels))
		profile.Channels = append(profile.Channels, dmx.Channel{Source: dmx.SourceConstant, Bits: 8})
	}
}

func describeSpan(channel *dmx.Channel, span setting.Range) string {
	top := span.Label(fmt.Sprintf("%.5g", span.Max))
	step := (span.Max - span.Min) / float64(channel.Top())
	detail := fmt.Sprintf("%.5g to %s, step %.2g", span.Min, top, step)
	if channel.Invert {
		detail = "inverted, " + detail
	}
	if source := string(channel.Source); !strings.EqualFold(source, channel.Label()) {
		return source + ": " + detail // a receiver's name for a channel may say something else
	}
	return detail
}

func (p *Profile) describeChannelButtons(f *widget.Form, c *Context, profile *dmx.Profile, index int) {
	channels := profile.Channels
	row := f.ButtonRow(3)
	if row.Button("Move up") {
		c.name("Move channel " + channels[index].Label() + " up")
		above := max(0, index-1)
		channels[above], channels[index] = channels[index], channels[above]
		p.channel.Open(above)
	}
	if row.Button("Usual range") {
		c.name("Usual range for channel " + channels[index].Label())
		channels[index].Range = nil
	}
	if row.Button("Delete") {
		c.name("Delete channel " + channels[index].Label())
		profile.Channels = slices.Delete(channels, index, index+1)
		p.channel = widget.List{}
	}
}

func describeChannel(f *widget.Form, channel *dmx.Channel, span setting.Range) {
	f.Entry("Name", &channel.Name, string(channel.Source))
	unit := channel.Source.Unit()
	if widget.Select(f, "Source", &channel.Source, dmx.Sources()) {
		channel.Value = 0
		if channel.Source.Unit() != unit {
			channel.Range = nil
		}
	}
	ends := [2]float64{span.Min, span.Max}
	if widget.Fields(f, "Min, max", ends[:], setting.Range{Min: -1e6, Max: 1e6, Unit: span.Unit}) {
		channel.Range = &ends
	}
	if channel.Source == dmx.SourceConstant {
		widget.Field(f, "Value", &channel.Value, span)
	}
	widget.Choice(f, "Bits", &channel.Bits, []int{8, 16, 24})
	f.Toggle("Invert", &channel.Invert)
	f.Toggle("Wrap round at the ends", &channel.Wrap)
}

func describeProfileFiles(f *widget.Form, c *Context) {
	f.Frozen = false
	f.Heading("Files")
	row := f.ButtonRow(2)
	if row.DimmedButton("Load a profile…", c.draft.Lock) && c.unlocked(f) {
		c.choose("Load a profile", assets.ProfileFile, c.draft.Output.ProfileName)
	}
	if row.Button("Save the profile…") {
		save := func(s *show.Show, path string) error { return s.Output.Profile.Save(path) }
		c.Browse(browser.Request{
			Title: "Save the profile", Verb: "Save", Save: true, Name: "profile.toml",
			Extensions: assets.ProfileFile.Extensions(),
			Chosen:     func(path string) { c.Document.Export(path, save) },
		})
	}
	f.Note("The File menu exports the patch sheet and the GDTF fixture.")
}
