package audio

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// playable names the samples that testdata/make.sh describes.
var playable = []string{
	"vbr-cover.mp3", "no-summary.mp3", "mono-48k.mp3", "mono-22k.mp3",
	"stereo.ogg", "mono-8k.ogg", "cover.flac", "mono-96k-24.flac",
}

func goOn(float64) error { return nil }

func parse(content []byte) (*Track, error) {
	return load("song", io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), goOn)
}

func sample(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// onset returns the first time after another at which the left channel is loud.
func onset(track *Track, from float64) float64 {
	for from < track.Length() && math.Abs(track.At(from, 0)) < 0.3 {
		from += 1 / track.Rate()
	}
	return from
}

func TestEveryFormatIsInTimeToAMillisecond(t *testing.T) {
	for _, name := range playable {
		path := filepath.Join("testdata", name)
		track, err := Load(path, goOn)
		if err != nil || track.Notice != "" || !IsMusic(path) && !strings.HasSuffix(name, ".mp3") {
			t.Fatalf("%s: error %v, or a notice, or not known as music", name, err)
		}
		for _, want := range []float64{0.75, 0.25} {
			if got := onset(track, want-0.2); math.Abs(got-want) > 0.001 {
				t.Errorf("%s: the burst of %v s is at %v", name, want, got)
			}
			if track.Peak(want, want+0.004) < 0.5 || track.Peak(want-0.2, want-0.01) > 0.2 {
				t.Errorf("%s: the peaks miss the burst of %v s", name, want)
			}
		}
		if padded := name == "no-summary.mp3" || name == "mono-22k.mp3"; !padded && math.Abs(track.Length()-1) > 0.001 {
			t.Errorf("%s lasts %v s", name, track.Length())
		}
		share := 0.5
		if strings.HasPrefix(name, "mono") {
			share = 1
		}
		if got := track.At(0.252, 1) / track.At(0.252, 0); !(math.Abs(got-share) < 0.15) {
			t.Errorf("%s: the right channel has %v of the left", name, got)
		}
	}
}

func TestATagThatLooksLikeSoundIsNotPlayed(t *testing.T) {
	song := sample(t, "no-summary.mp3")
	tag := append([]byte("ID3\x03\x00\x00\x00\x00\x10\x00"), song[:2048]...)
	track, err := parse(slices.Concat(tag, tag, make([]byte, 100), song, []byte("TAG"), make([]byte, 125)))
	if err != nil || track.Notice != "" || math.Abs(onset(track, 0)-0.25) > 0.001 {
		t.Errorf("error %v, or a notice, or out of time", err)
	}
}

func TestAFormatWithNoDecoderIsNamed(t *testing.T) {
	for name, want := range map[string]string{
		"refused.opus": "is Opus", "refused.m4a": "is AAC", "refused.aac": "is AAC", "refused-8k.mp3": "only 8000 Hz",
		"make.sh": "not music",
	} {
		_, err := Load(filepath.Join("testdata", name), goOn)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestACutOffFileSaysSo(t *testing.T) {
	files := map[string][]byte{"WAV": wav(1, 1, 16, make([]byte, 1000))}
	for _, name := range playable {
		files[name] = sample(t, name)
	}
	for name, whole := range files {
		track, err := parse(whole[:len(whole)-150])
		if err == nil {
			err = errors.New(track.Notice)
		}
		if !strings.Contains(err.Error(), "is cut off") {
			t.Errorf("%s: got %q", name, err)
		}
	}
}

func TestDamageIsRefusedSinceAllThatFollowsMightBeEarly(t *testing.T) {
	for _, name := range []string{"vbr-cover.mp3", "no-summary.mp3", "stereo.ogg", "cover.flac"} {
		file := sample(t, name)
		at := len(file) * 9 / 10
		if strings.HasSuffix(name, ".mp3") {
			file = slices.Delete(file, at-100, at)
		} else {
			file[at]++ // which a checksum shows
		}
		if _, err := parse(file); err == nil || !strings.Contains(err.Error(), "is damaged at 0:0") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestJoinedOggFilesAreRefused(t *testing.T) {
	if _, err := parse(bytes.Repeat(sample(t, "stereo.ogg"), 2)); err == nil || !strings.Contains(err.Error(), "joined") {
		t.Errorf("got %v", err)
	}
}

func TestLoadingStopsWhenItIsCancelled(t *testing.T) {
	for _, name := range playable {
		reports := 0
		_, err := Load(filepath.Join("testdata", name), func(float64) error {
			reports++
			return context.Canceled
		})
		if !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("%s: got %v after %d reports", name, err, reports)
		}
	}
}

func TestAPeakIsTheHighestOfItsSpan(t *testing.T) {
	track, err := parse(sample(t, "stereo.ogg"))
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.IntRange(-5, 205).Draw(t, "first")
		last := rapid.IntRange(first, 205).Draw(t, "last")
		var want float32
		for i := max(0, first); i <= last && i < len(track.peaks); i++ {
			want = max(want, track.peaks[i])
		}
		if got := track.Peak((float64(first)+0.5)/peakRate, (float64(last)+0.5)/peakRate); got != float64(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func FuzzCompressed(f *testing.F) {
	for _, name := range playable {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if track, err := parse(file); err == nil && !(track.Length() > 0 && track.Peak(0, track.Length()) <= 1) {
			t.Errorf("lasts %v s, or is past full", track.Length())
		}
	})
}
