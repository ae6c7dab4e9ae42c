package dmx

import (
	"fmt"

	"drone-sim/dmx/internal/gdtf"
)

// PlaybackGDTF returns a GDTF 1.2 fixture for the channels by which a console runs playback: see [Cues.Levels].
// The titles are those of what its first channel selects, from 1.
func PlaybackGDTF(titles []string) ([]byte, error) {
	const highest = 255
	if len(titles) > highest {
		return nil, fmt.Errorf("one channel cannot select %d takes; the most is %d", len(titles), highest)
	}
	takes := []gdtf.Slot{{Name: "Pilot"}}
	for i, title := range titles {
		takes = append(takes, gdtf.Slot{Name: fmt.Sprint(i+1, " ", title), From: i + 1})
	}
	if len(titles) < highest { // or else the last title would reach to the top
		takes = append(takes, gdtf.Slot{Name: "Not listed", From: len(takes)})
	}
	commands := []gdtf.Slot{
		{Name: "Stop"}, {Name: "Pause", From: 50}, {Name: "Play", From: 100}, {Name: "Loop", From: 150},
		{Name: "Scrub", From: 200},
	}
	return gdtf.Remote{
		Name:        "playback",
		Description: "Selects, plays and scrubs the takes and sequences of a drone-sim show.",
		Controls: []gdtf.Control{
			{Channel: mediaChannel("MediaContent1", "Take", 1), Slots: takes},
			{Channel: mediaChannel("PlayMode", "Command", 1), Slots: commands},
			{Channel: mediaChannel("Playhead", "Playhead", 2)},
		},
	}.Zip()
}

// mediaChannel returns one that a console lists with those of a media server.
func mediaChannel(attribute, label string, bytes int) gdtf.Channel {
	return gdtf.Channel{
		Attribute: gdtf.Attribute{Name: attribute, Pretty: label, Feature: "Gobo.Media", Unit: "None"},
		Label:     label, Bytes: bytes, To: 1,
	}
}
