package editor_test

import (
	"encoding/binary"
	"math"
	"os"
	"strings"
	"testing"

	"drone-sim/input"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
)

// clicks returns a WAV file of 16 s with a click twice a second from 0.25 s, or with silence for a level of 0.
func clicks(level float64) string {
	const rate = 8000
	samples := make([]int16, 16*rate)
	for i := range samples {
		age := math.Mod(float64(i)/rate+0.25, 0.5)
		samples[i] = int16(30000 * level * math.Exp(-80*age) * math.Cos(2*math.Pi*300*age))
	}
	file := []byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00")
	file, _ = binary.Append(file, binary.LittleEndian, []uint16{1, 1, rate, 0, 0, 0, 0, 16})
	file, _ = binary.Append(append(file, "data\xFF\xFF\xFF\xFF"...), binary.LittleEndian, samples)
	return string(file)
}

// toMusic begins a sequence with N while the show's music is loaded.
func toMusic(t *testing.T, music string) *apptest.App {
	t.Helper()
	a := apptest.Start(t, apptest.Folder(t, map[string]string{
		"song.wav":  music,
		"show.toml": "[playback]\nmusic = 'song.wav'\nsound_delay = 200\n",
	}), "show.toml")
	a.Settle()
	a.Must(a.Editor.SetKey())
	return a
}

func TestMusicThatIsDroppedGoesToTheLoadedSequenceOrElseToTheShow(t *testing.T) {
	a := toMusic(t, clicks(1))
	if got := a.Editor.Sequence().Music; got != a.Path("song.wav") {
		t.Errorf("a new sequence has the music %q", got)
	}
	mp3, err := os.ReadFile("../../format/audio/testdata/no-summary.mp3")
	a.Must(err)
	apptest.Write(t, a.Path("OTHER.MP3"), string(mp3))
	a.Drop(a.Path("OTHER.MP3"))
	a.Settle()
	if a.Editor.Sequence().Music != a.Path("OTHER.MP3") || a.Transport.Music.Path != a.Path("OTHER.MP3") {
		t.Errorf("the sequence has %q", a.Editor.Sequence().Music)
	}
	if got := a.Document.Show().Playback.Music; got != a.Path("song.wav") {
		t.Errorf("the show has %q", got)
	}
	a.Must(a.Transport.Load(nil))
	a.Drop(a.Path("OTHER.MP3"))
	a.Settle()
	if got := a.Document.Show().Playback.Music; got != a.Path("OTHER.MP3") {
		t.Errorf("with no sequence loaded, the show has %q", got)
	}
}

func TestTapsSetTheBeatThatIsHeardAsOneStep(t *testing.T) {
	a := toMusic(t, clicks(1))
	if a.Editor.Tap() == nil {
		t.Error("a tap counted while nothing played")
	}
	a.Must(a.Transport.Play())
	a.Fly(input.Command{}, 0.45) // the first click, and the delay
	for range 8 {
		a.Press(action.TapTempo)
		a.Fly(input.Command{}, 0.5)
	}
	if beat := a.Editor.Sequence().Beat; math.Abs(beat.Tempo-120) > 0.1 || math.Abs(beat.FirstBeat-0.25) > 0.01 {
		t.Errorf("got %+v", beat)
	}
	a.Press(action.Undo)
	if beat := a.Editor.Sequence().Beat; beat.Tempo != 0 {
		t.Errorf("undo left %+v", beat)
	}
}

func TestDetectionSetsTheBeatOrSaysThatItIsUnsure(t *testing.T) {
	a := toMusic(t, clicks(1))
	a.Must(a.Editor.DetectTempo())
	a.Settle()
	beat := a.Editor.Sequence().Beat
	if math.Abs(beat.Tempo-120) > 0.05 || math.Abs(math.Remainder(beat.FirstBeat-0.25, 0.5)) > 0.015 {
		t.Errorf("got %+v", beat)
	}
	apptest.Write(t, a.Path("silence.wav"), clicks(0))
	a.Drop(a.Path("silence.wav"))
	a.Settle()
	a.Must(a.Editor.DetectTempo())
	a.Settle()
	if !a.Said("unsure") || a.Editor.Sequence().Beat != beat {
		t.Errorf("silence gave %+v, and the notices %v", a.Editor.Sequence().Beat, a.Notices.Shown())
	}
}

func TestDetectionSaysThatTheMusicIsStillBeingRead(t *testing.T) {
	a := toMusic(t, clicks(1))
	a.Transport.OpenMusic()
	if err := a.Editor.DetectTempo(); err == nil || !strings.Contains(err.Error(), "still being read") {
		t.Errorf("got %v", err)
	}
	a.Settle()
	a.Must(a.Editor.DetectTempo())
}
