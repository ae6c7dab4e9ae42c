package video

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim/sensor"
)

func TestAVideoHasItsExactRateAndAFrameAtTimeZero(t *testing.T) {
	for _, want := range []struct {
		rate     float64
		fraction string
		frames   int
	}{{30, "30/1", 16}, {23.976, "24000/1001", 12}, {29.97, "30000/1001", 15}, {59.94, "60000/1001", 30}, {12.5, "25/2", 7}} {
		v := small(t, cutShow)
		v.Rate = want.rate
		streams := encoded(t, v).streams()
		if s := streams[0]; len(streams) != 1 || s.Rate != want.fraction || s.Frames != want.frames || s.Start != 0 {
			t.Errorf("at %v frames a second it holds %+v, want %+v", want.rate, streams, want)
		}
	}
}

func TestAVideoIsInTheFormThatPlaysEverywhereAndKeepsItsColours(t *testing.T) {
	v := small(t, `scene.objects = [{ shape = "box", position = [0, 0, 9], size = [9, 9, 1], colour = "#20e020" }]`+cutShow)
	v.Shading = sensor.Flat
	m := encoded(t, v)
	s := m.streams()[0]
	form := strings.Join([]string{s.Codec, s.Pixels, s.Range, s.Matrix, s.Primaries, s.Transfer}, " ")
	if form != "h264 yuv420p tv bt709 bt709 bt709" {
		t.Errorf("it is %s", form)
	}
	content := must(os.ReadFile(string(m)))
	if bytes.Index(content, []byte("moov")) > bytes.Index(content, []byte("mdat")) {
		t.Error("its index comes last, so it cannot play while it loads")
	}
	drawn := drawAll(t, v)[0].RGBAAt(32, 18)
	played := m.frames()[0].RGBAAt(32, 18)
	if drawn.G < 2*drawn.R || math.Abs(float64(drawn.G)-float64(played.G)) > 3 || math.Abs(float64(drawn.R)-float64(played.R)) > 3 {
		t.Errorf("the green %v plays as %v", drawn, played)
	}
}

func TestAClickInTheMusicFallsOnTheFrameOfItsCut(t *testing.T) {
	for _, name := range []string{"vbr-cover.mp3", "mono-22k.mp3", "stereo.ogg", "mono-96k-24.flac"} {
		v := small(t, cutShow)
		v.Rate = 59.94
		v.Sequence.Music = clickTrack(name)
		m := encoded(t, v)
		frames := m.frames()
		cut := slices.IndexFunc(frames, func(frame *image.RGBA) bool { return !changed(frame, frames[0]).Empty() })
		clicks := m.clicks()
		if cut != 15 || len(clicks) != 1 || math.Abs(clicks[0]-0.25) > 0.002 { // frame 15 is at 0.25025 s
			t.Errorf("%s: the cut is at frame %d, and the clicks are at %v s", name, cut, clicks)
		}
	}
}

func TestTheSoundIsAsLongAsThePictureWhateverTheMusicIs(t *testing.T) {
	for _, end := range []float64{0.5, 2} {
		v := small(t, cutShow)
		v.Sequence.Shots[1].Keys[1].Time = end
		v.Show.Playback.Music = clickTrack("stereo.ogg")
		streams := encoded(t, v).streams()
		want := end + 1.0/30
		if math.Abs(streams[0].Duration-want) > 0.002 || math.Abs(streams[1].Duration-want) > 0.002 || streams[1].Codec != "aac" {
			t.Errorf("a move of %v s has the streams %+v", end, streams)
		}
	}
}

func TestATakeThatStartsLateStaysWithItsMusic(t *testing.T) {
	v := small(t, cutShow)
	v.Sequence.Shots[1].Keys[1].Time = 1
	v.Take = must(v.AsTake()).Part(0.6, 1)
	v.Sequence = nil
	v.Show.Playback.Music = clickTrack("stereo.ogg")
	m := encoded(t, v)
	if clicks := m.clicks(); m.streams()[0].Frames != 13 || len(clicks) != 1 || math.Abs(clicks[0]-0.15) > 0.002 {
		t.Errorf("it holds %+v, with clicks at %v s", m.streams(), clicks)
	}
}

func TestAnOddSizeGrowsByAPixelAndSaysSo(t *testing.T) {
	v := small(t, cutShow)
	v.Size = [2]int{33, 1}
	var said string
	v.Warn = func(sentence string) { said = sentence }
	if s := encoded(t, v).streams()[0]; s.Width != 34 || s.Height != 2 || !strings.Contains(said, "34x2") {
		t.Errorf("it is %dx%d, and said %q", s.Width, s.Height, said)
	}
}

// ownTemporaryFolder returns a function that fails the test if anything is left there.
func ownTemporaryFolder(t *testing.T) (check func()) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	return func() {
		if left := must(os.ReadDir(folder)); len(left) > 0 {
			t.Errorf("%v is left behind", left)
		}
	}
}

func TestACancelledVideoLeavesNothing(t *testing.T) {
	needFFmpeg(t)
	v := small(t, cutShow)
	defer ownTemporaryFolder(t)()
	ctx, cancel := context.WithCancel(t.Context())
	v.Report = func(share float64) error {
		if share > 0.5 {
			cancel()
		}
		return nil
	}
	var written bytes.Buffer
	if err := v.WriteMP4(ctx, &written); !errors.Is(err, context.Canceled) || written.Len() > 0 {
		t.Errorf("it wrote %d bytes, and ended with %v", written.Len(), err)
	}
}

func TestAFailingFFmpegHasTheLastWord(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its stand-in is a shell script")
	}
	for script, want := range map[string]string{
		"echo 'Unknown encoder' >&2; exit 1":                                   "Unknown encoder",
		"/bin/cat >/dev/null; echo half >video.mp4; echo No space >&2; exit 1": "No space",
		"exit 0": "before the last frame",
	} {
		t.Run(want, func(t *testing.T) {
			v := small(t, cutShow)
			v.Size = [2]int{320, 180} // more than a pipe holds
			programs := t.TempDir()
			if err := os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", programs)
			defer ownTemporaryFolder(t)()
			var written bytes.Buffer
			if err := v.WriteMP4(t.Context(), &written); err == nil || !strings.Contains(err.Error(), want) || written.Len() > 0 {
				t.Errorf("it wrote %d bytes, and ended with %v", written.Len(), err)
			}
		})
	}
}

func TestWithoutFFmpegItSaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := small(t, cutShow).WriteMP4(t.Context(), io.Discard); !errors.Is(err, ErrNoFFmpeg) || !strings.Contains(err.Error(), " install ") {
		t.Errorf("it says: %v", err)
	}
}
