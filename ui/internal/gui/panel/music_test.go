package panel_test

import (
	"testing"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestTheMusicPageRevisesTheBeatOfTheLoadedSequence(t *testing.T) {
	w := cockpittest.Start(t, apptest.Folder(t, map[string]string{
		"show.toml": "[[sequences]]\nname = 'song'\ntempo = 60\nfirst_beat = 0.2\n",
	}), "show.toml")
	w.App.Must(w.App.Editor.Open("song"))
	w.Open("Music")
	w.Use("×2", "×2", "÷2", "Start the bars a beat later")
	want := sequence.Beat{Tempo: 120, FirstBeat: 0.7, BeatsPerBar: 4}
	if got := w.App.Editor.Sequence().Beat; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
