package panel

import (
	"fmt"
	"path/filepath"
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/match"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Profile chooses and edits the channel layout.
type Profile struct {
	channel widget.List
	path    string // as typed
	guide   *guide
}

// Title names the panel.
func (*Profile) Title() string { return "Profile" }

// Busy reports whether the guide is running.
func (p *Profile) Busy() bool { return p.guide != nil }

// Cancel ends the guide.
func (p *Profile) Cancel(s *session.Session) {
	p.guide = nil
	s.EndTrial()
}

func (p *Profile) describe(f *widget.Form, c *Context) {
	if p.guide != nil {
		if p.guide.describe(f, c) {
			p.Cancel(c.Session)
		}
		return
	}
	o := &c.draft.Output
	c.freezeIfLocked(f)
	f.Heading("Channel layout")
	names, name := dmx.Profiles(), o.ProfileName
	if o.Custom != nil {
		names = append(names, show.CustomProfile)
	}
	if widget.Select(f, "Profile", &name, names) {
		f.Refuse(o.UseProfile(name, ""))
	}
	f.Note("%s", o.Profile.Notes)
	if o.Custom != nil && o.ProfileName != show.CustomProfile {
		f.Warning("An edit here replaces this show's custom profile.")
	}
	warnOfShortfalls(f, c.Show())
	if f.Buttons("Match my visualizer") != "" && c.beginTask(f) {
		p.guide = &guide{match.New(o.Profile, c.draft.Stage), c.Now()}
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
	p.describeFiles(f, c)
}

func (p *Profile) describeChannels(f *widget.Form, c *Context, profile *dmx.Profile) {
	f.Heading("Channels")
	slot, stage := c.draft.Output.Address, c.draft.Stage.Box()
	for i := 0; i < len(profile.Channels); i++ {
		channel := &profile.Channels[i]
		span := profile.Span(*channel, stage)
		title := text.Slots(slot, channel.Bits/8) + "  " + channel.Label()
		slot += channel.Bits / 8
		detail := fmt.Sprintf("%.5g to %s, step %.2g", span.Min,
			span.Label(fmt.Sprintf("%.5g", span.Max)), (span.Max-span.Min)/float64(channel.Top()))
		if channel.Invert {
			detail = "inverted, " + detail
		}
		if !f.Item(&p.channel, i, title, detail) {
			continue
		}
		describeChannel(f, channel, span)
		switch f.Buttons("Move up", "Usual range", "Delete") {
		case "Move up":
			above := max(0, i-1)
			profile.Channels[above], profile.Channels[i] = profile.Channels[i], profile.Channels[above]
			p.channel.Open(above)
		case "Usual range":
			channel.Range = nil
		case "Delete":
			profile.Channels, p.channel = slices.Delete(profile.Channels, i, i+1), widget.List{}
		}
	}
	if f.Buttons("Add a channel") != "" {
		p.channel.Open(len(profile.Channels))
		profile.Channels = append(profile.Channels, dmx.Channel{Source: dmx.SourceConstant, Bits: 8})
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

func (p *Profile) describeFiles(f *widget.Form, c *Context) {
	f.Frozen = false
	f.Heading("Files")
	f.Entry("File", &p.path, "profile.toml")
	path := fullPath(p.path, "profile.toml")
	switch f.Pair("Load profile", c.Show().Lock, "Save profile") {
	case "Load profile":
		f.Refuse(c.draft.Output.UseProfile(path, ""))
	case "Save profile":
		f.Refuse(c.Export(path, c.Show().Output.Profile.Save))
	}
	for _, export := range show.Exports {
		if f.Buttons("Export the "+export.About) == "" {
			continue
		}
		content, err := export.Make(*c.Show())
		if err == nil {
			err = c.Export(filepath.Join(filepath.Dir(path), export.File), func(path string) error { return files.Write(path, content) })
		}
		f.Refuse(err)
	}
	f.Note("%s Exports go beside that file.", folderNote)
}
