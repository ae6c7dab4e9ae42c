package video

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// cutShow looks up at the sky until a cut at 0.25 s, and down at the floor from there to 0.5 s.
const cutShow = `
[[sequences]]
name = "q"
[[sequences.shots]]
name = "sky"
keys = [{ time = 0, position = [0, 0, 5], tilt = 89, fov = 20 }]
[[sequences.shots]]
name = "floor"
keys = [{ time = 0.25, position = [3, 3, 5], tilt = -89, fov = 20 }, { time = 0.5, position = [3, 3, 5], tilt = -89, fov = 20 }]
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// small returns a tiny video of the first sequence of a show.
func small(t testing.TB, settings string) Video {
	t.Helper()
	path := filepath.Join(t.TempDir(), "show.toml")
	if err := os.WriteFile(path, []byte("version = 2\n"+settings), 0o600); err != nil {
		t.Fatal(err)
	}
	library := &assets.Library{}
	s, _, err := library.Show(path)
	if err != nil {
		t.Fatal(err)
	}
	v := Video{
		Performance: show.Performance{Show: &s, Sequence: &s.Sequences[0]}, Look: DefaultLook(), Rate: 30, Assets: library,
		Report: func(float64) error { return nil },
		Warn:   func(sentence string) { t.Errorf("warned: %s", sentence) },
	}
	v.Size = [2]int{64, 36}
	return v
}

// drawAll returns every frame.
func drawAll(t testing.TB, v Video) (frames []*image.RGBA) {
	t.Helper()
	err := must(newFilm(v)).each(t.Context(), v.Report, func(picture *image.RGBA) error {
		frames = append(frames, &image.RGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return frames
}

// changed returns the box round the pixels in which two pictures clearly differ.
func changed(a, b *image.RGBA) (box image.Rectangle) {
	for i := range a.Pix {
		if math.Abs(float64(a.Pix[i])-float64(b.Pix[i])) > 24 {
			x := i % a.Stride / 4
			y := i / a.Stride
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func needFFmpeg(t testing.TB) {
	t.Helper()
	if err := CheckFFmpeg(); err != nil && os.Getenv("DRONE_SIM_NO_SKIP") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// movie is the path of an MP4, which ffmpeg reads back.
type movie string

func encoded(t testing.TB, v Video) movie {
	t.Helper()
	needFFmpeg(t)
	var content bytes.Buffer
	if err := v.WriteMP4(t.Context(), &content); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "read.mp4")
	if err := os.WriteFile(path, content.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return movie(path)
}

type stream struct {
	Codec         string `json:"codec_name"`
	Width, Height int
	Pixels        string  `json:"pix_fmt"`
	Rate          string  `json:"r_frame_rate"`
	Frames        int     `json:"nb_frames,string"`
	Start         float64 `json:"start_time,string"`
	Duration      float64 `json:"duration,string"`
	Range         string  `json:"color_range"`
	Matrix        string  `json:"color_space"`
	Primaries     string  `json:"color_primaries"`
	Transfer      string  `json:"color_transfer"`
}

func (m movie) streams() []stream {
	var probed struct{ Streams []stream }
	report := must(exec.Command("ffprobe", "-v", "error", "-show_streams", "-of", "json", string(m)).Output())
	if err := json.Unmarshal(report, &probed); err != nil {
		panic(err)
	}
	return probed.Streams
}

func (m movie) decode(options ...string) []byte {
	args := slices.Concat([]string{"-v", "error", "-i", string(m)}, options, []string{"-"})
	return must(exec.Command("ffmpeg", args...).Output())
}

func (m movie) frames() (frames []*image.RGBA) {
	s := m.streams()[0]
	pixels := m.decode("-f", "rawvideo", "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "rgba")
	for frame := range slices.Chunk(pixels, 4*s.Width*s.Height) {
		frames = append(frames, &image.RGBA{Pix: frame, Stride: 4 * s.Width, Rect: image.Rect(0, 0, s.Width, s.Height)})
	}
	return frames
}

// clicks returns the seconds at which each loud sound starts.
func (m movie) clicks() (times []float64) {
	const rate, loud, apart = 48000, 8000, 0.1
	samples := m.decode("-f", "s16le", "-ac", "1")
	for i := range len(samples) / 2 {
		level := math.Abs(float64(int16(binary.LittleEndian.Uint16(samples[2*i:]))))
		seconds := float64(i) / rate
		if level > loud && (len(times) == 0 || seconds > times[len(times)-1]+apart) {
			times = append(times, seconds)
		}
	}
	return times
}

// clickTrack returns a sample of music that lasts 1 s, with clicks at 0.25 s and 0.75 s.
func clickTrack(name string) string {
	return must(filepath.Abs(filepath.Join("..", "..", "format", "audio", "testdata", name)))
}
