package action_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"testing"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
)

type wheelSlot struct {
	Name string `xml:",attr"`
}

// fixtureChannel is what a console reads of one channel of a GDTF file.
type fixtureChannel struct {
	Offset string `xml:",attr"`
	Sets   []struct {
		Name           string `xml:",attr"`
		DMXFrom        string `xml:",attr"`
		WheelSlotIndex int    `xml:",attr"`
	} `xml:"LogicalChannel>ChannelFunction>ChannelSet"`
	wheel []wheelSlot
}

func (c fixtureChannel) levelOf(t *testing.T, name string) (level byte) {
	t.Helper()
	for _, set := range c.Sets {
		_, err := fmt.Sscanf(set.DMXFrom, "%d/1", &level)
		if err == nil && c.wheel[set.WheelSlotIndex-1].Name == name {
			return level
		}
	}
	t.Fatalf("no slot is named %q: %v", name, c.Sets)
	return 0
}

func playbackChannels(a *apptest.App) []fixtureChannel {
	row := slices.IndexFunc(show.Exports, func(e show.Export) bool { return e.Kind == "playback" })
	file, err := show.Exports[row].Make(*a.Document.Show())
	a.Must(err)
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	a.Must(err)
	description, err := fs.ReadFile(archive, "description.xml")
	a.Must(err)
	var fixture struct {
		Channels []fixtureChannel `xml:"FixtureType>DMXModes>DMXMode>DMXChannels>DMXChannel"`
		Wheels   []struct {
			Slots []wheelSlot `xml:"Slot"`
		} `xml:"FixtureType>Wheels>Wheel"`
	}
	a.Must(xml.Unmarshal(description, &fixture))
	for i, wheel := range fixture.Wheels {
		fixture.Channels[i].wheel = wheel.Slots
	}
	return fixture.Channels
}

func TestTheSlotsOfThePlaybackFixtureDoWhatTheyAreNamed(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, map[string]string{
		"takes/Финал.csv": "t,x,y,z\n0,0,0,2\n8,1,0,2\n",
		"show.toml": `playback.takes = ["takes/Финал.csv", "開幕 <a&é>"]
[[sequences]]
name = "開幕 <a&é>"
shots = [{ keys = [{ time = 0, position = [0, 0, 2] }, { time = 8, position = [1, 0, 2] }] }]`,
	}), "show.toml")
	a.Settle()
	channels := playbackChannels(a)
	if len(channels) != 3 || channels[2].Offset != "3,4" || channels[0].levelOf(t, "Not listed") != 3 {
		t.Fatalf("the channels are %v", channels)
	}
	if sets := channels[0].Sets; sets[1].Name != "1" || sets[2].Name != "2 a e" {
		t.Errorf("the schema allows only ASCII in %v", sets)
	}
	for _, c := range []struct {
		take, command, title string
		playing              bool
		seconds              float64 // half a second later
	}{
		{"1 Финал", "Play", "Финал", true, 0.5},
		{"1 Финал", "Pause", "Финал", false, 0.5},
		{"1 Финал", "Stop", "Финал", false, 0},
		{"2 開幕 <a é>", "Loop", "開幕 <a&é>", true, 0.5},
		{"2 開幕 <a é>", "Scrub", "開幕 <a&é>", false, 4},
	} {
		levels := [4]byte{channels[0].levelOf(t, c.take), channels[1].levelOf(t, c.command), 128}
		a.Obey(dmx.Cues{Console: "desk", Levels: levels})
		a.Fly(input.Command{}, 0.5)
		deck := a.Transport
		if deck.Title() != c.title || deck.Playing != c.playing || math.Abs(deck.Time-c.seconds) > 0.1 {
			t.Errorf("%s, %s: %q at %.2f s, playing %v", c.take, c.command, deck.Title(), deck.Time, deck.Playing)
		}
	}
}
