package panel

import (
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/tempo"
	"drone-sim/ui/internal/gui/widget"
)

// Music chooses the music, finds its beat, and lines its sound up with the picture.
type Music struct{}

// Title names the panel.
func (*Music) Title() string { return "Music" }

func (*Music) describe(f *widget.Form, c *Context) {
	describeMusicFile(f, c)
	describeBeat(f, c)
	f.Heading("Sound")
	widget.Field(f, "Count-in", &c.draft.Playback.CountIn, show.Waits)
	widget.Field(f, "Delay", &c.draft.Playback.Delay, show.Delays)
	f.Note("If the visualizer's picture is late, raise the delay until a cut falls on its beat.")
	if c.Transport.Silent() {
		f.Warning("There is no audio device, so the music is only drawn.")
	}
}

// draftOfLoaded returns the draft's copy of the loaded sequence, or nil.
func draftOfLoaded(c *Context) *sequence.Sequence {
	if c.Transport.Sequence == nil {
		return nil
	}
	return c.draft.Sequence(c.Transport.Sequence.Name)
}

func describeMusicFile(f *widget.Form, c *Context) {
	path := &c.draft.Playback.Music
	heading := "The show's music"
	if q := draftOfLoaded(c); q != nil {
		path = &q.Music
		heading = "This sequence's music"
	}
	f.Heading(heading)
	t := c.Transport
	if f.FileButton("Music file", fileOrPrompt(*path)) {
		c.choose("Choose the music", assets.MusicFile, t.MusicPath())
	}
	switch {
	case t.MusicPath() == "":
		f.Note("WAV, MP3, Ogg Vorbis or FLAC. You can also drop it on this window.")
	case t.Music == nil && c.Jobs.Working() == nil:
		f.Warning("The music has not been loaded.")
		if f.Push("Try again") {
			t.OpenMusic()
		}
	case t.Music != nil && t.Music.Notice != "":
		f.Warning(t.Music.Notice)
	case *path == "":
		f.Note("It has none of its own, so the show's plays: %s.", fileOrPrompt(t.MusicPath()))
	}
	if *path != "" && f.Push("Remove the music") {
		*path = ""
	}
}

func describeBeat(f *widget.Form, c *Context) {
	f.Heading("Beat")
	q := draftOfLoaded(c)
	if q == nil {
		f.Note("A tempo belongs to a sequence. Open one, or press %s to begin one.", c.Keymap.Binding(action.SetKey).Key)
		return
	}
	ranges := sequence.SettingLimits()
	widget.Field(f, "Tempo", &q.Tempo, ranges.Tempo)
	widget.Field(f, "First beat", &q.FirstBeat, ranges.Time)
	widget.Field(f, "Beats a bar", &q.BeatsPerBar, ranges.BeatsPerBar)
	row := f.ButtonRow(4)
	reading := c.Transport.ReadingMusic() // said below, since a refusal would stay after the reading ends
	if row.DimmedButton("Detect", c.Transport.Music == nil) && !reading {
		f.Refuse(c.Editor.DetectTempo())
	}
	if row.DimmedButton("Tap", !c.Transport.Playing) {
		c.press(action.TapTempo)
	}
	if row.DimmedButton("×2", q.Tempo == 0) {
		c.name("Double the tempo")
		q.Tempo *= 2
	}
	if row.DimmedButton("÷2", q.Tempo == 0) {
		c.name("Halve the tempo")
		q.Tempo /= 2
	}
	if reading {
		f.Warning("The music is still being read. Detect works once its waveform shows.")
	}
	if q.Tempo > 0 && f.Push("Start the bars a beat later") {
		q.Beat = tempo.BeatLater(q.Beat)
	}
	key := c.Keymap.Binding(action.TapTempo).Key
	f.Note("To tap, play the music and press %s on each beat, from the first of a bar. More taps fit better.", key)
}
