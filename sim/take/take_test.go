package take

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

func opened(path string) *Take {
	t, notice, err := Open(path)
	if err != nil || notice != "" {
		panic(errors.Join(err, errors.New(notice)))
	}
	return t
}

func world(edit func(*sim.Settings)) (*sim.World, *Deck) {
	settings := sim.DefaultSettings()
	edit(&settings)
	w := must(sim.NewWorld(settings))
	return w, NewDeck(w)
}

func plain(*sim.Settings) {}

// record flies a world with new random sticks each second, and calls each before every step.
func record(path string, w *sim.World, deck *Deck, seconds int, each func()) {
	var s sim.Snapshot
	w.Snapshot(&s)
	recorder, random := must(Record(path, &s, 3600)), rand.New(rand.NewPCG(1, 2))
	deck.Record(w, recorder)
	for range seconds {
		sticks := sim.Sticks{
			Yaw: 2*random.Float64() - 1, Throttle: 2*random.Float64() - 1, Roll: 2*random.Float64() - 1, Pitch: 2*random.Float64() - 1,
		}
		for step := range 240 {
			w.Drone(0).Steer(sticks)
			each()
			w.Step()
			if step%120 == 0 {
				check(recorder.Flush(false))
			}
		}
	}
	deck.Record(w, nil)
	check(recorder.Close())
}

func flight(t testing.TB, seconds int) (path string) {
	path = filepath.Join(t.TempDir(), "flight.take")
	w, deck := world(plain)
	record(path, w, deck, seconds, func() {})
	return path
}

func distance(a, b sim.Pose) float64 { return geom.Length(r3.Sub(a.Position, b.Position)) }

func TestAReplayRepeatsEveryStepFarMoreFinelyThanADMXWord(t *testing.T) {
	for _, mode := range sim.Modes() {
		path, live := filepath.Join(t.TempDir(), "a.take"), []sim.Pose(nil)
		w, deck := world(func(s *sim.Settings) {
			s.Flight.Mode = mode
			s.Fleet.Count = 2
		})
		record(path, w, deck, 10, func() {
			live = append(live, w.Drone(0).Pose())
			if len(live) == 1000 {
				w.Drone(0).Reset()
			}
		})
		w, deck = world(plain)
		deck.Load(w, opened(path))
		deck.Play(w, 0)
		for i, want := range live {
			got := w.Drone(0).Pose()
			if distance(got, want) > 1e-5 || got.Camera.AngleTo(want.Camera) > 1e-5 || got.Attitude.AngleTo(want.Attitude) > 1e-5 ||
				math.Abs(got.FOV-want.FOV) > 1e-5 || i > 0 && geom.Length(r3.Sub(got.Velocity, want.Velocity)) > 3e-4 {
				t.Fatalf("%s, step %d: got %+v, want %+v", mode, i, got, want)
			}
			w.Step()
			if i == 999 && w.Drone(0).Pose().Jumps == got.Jumps {
				t.Errorf("%s: the reset is not a jump", mode)
			}
		}
		if !deck.Ended || deck.Time != 10 {
			t.Errorf("%s: the deck is at %+v", mode, deck.Transport)
		}
	}
}

func TestAMinuteOfWildFlyingIsUnderASixtiethOf20MB(t *testing.T) {
	for _, mode := range []sim.Mode{sim.ModeStage, sim.ModeAcro} {
		path := filepath.Join(t.TempDir(), "a.take")
		w, deck := world(func(s *sim.Settings) { s.Flight.Mode = mode })
		record(path, w, deck, 60, func() {})
		if 60*must(os.Stat(path)).Size() > 20e6 {
			t.Errorf("%s: %d bytes an hour", mode, 60*must(os.Stat(path)).Size())
		}
	}
}

func TestAFileThatIsCutPlaysUpToThere(t *testing.T) {
	whole := must(os.ReadFile(flight(t, 10)))
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.IntRange(len(whole)/8, len(whole)-1).Draw(t, "at")
		take, notice, err := parse("a.take", whole[:at])
		if err != nil || !strings.Contains(notice, "cut off") {
			t.Fatalf("notice %q, error %v", notice, err)
		}
		if _, end := take.Span(); end < 10*float64(at)/float64(len(whole))-1 {
			t.Fatalf("%d of %d bytes play for %.2f s", at, len(whole), end)
		}
	})
}

func TestNothingIsEverReplaced(t *testing.T) {
	path := flight(t, 1)
	before := must(os.ReadFile(path))
	_, err := Record(path, &sim.Snapshot{Drones: make([]sim.DroneState, 1)}, 0)
	if err == nil || opened(path).Smooth(1).Save(path) == nil || !bytes.Equal(must(os.ReadFile(path)), before) {
		t.Error("the take was replaced")
	}
}

func TestATakeOfFormat1OpensWhole(t *testing.T) {
	take := opened("../../testdata/take-v1.take")
	_, end := take.Span()
	p := take.Cursors()[0].At(2)
	if take.Drones() != 2 || take.Name(1) != "Drone 2" || end != 2 || distance(p,
		sim.Pose{Position: r3.Vec{X: -2.37734, Y: -3.40623, Z: 2.75284}}) > 1e-4 || math.Abs(p.Camera.Heading()-(-1.22145)) > 1e-4 {
		t.Errorf("%d drones for %g s end at %+v, heading %g", take.Drones(), end, p, p.Camera.Heading())
	}
}

func TestACursorGivesTheSamePoseWhateverItWasAskedBefore(t *testing.T) {
	take := opened(flight(t, 5))
	whole, cursor := take.path(0), &take.Cursors()[0]
	rapid.Check(t, func(t *rapid.T) {
		seconds := float64(rapid.IntRange(-100, 5100).Draw(t, "ms")) / 1000
		if got, want := cursor.At(seconds), whole.at(seconds); distance(got, want) > 1e-9 {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func FuzzTake(f *testing.F) {
	take := opened("../../testdata/take-v1.take")
	f.Add(take.tracks[0].blocks[0].data, take.tracks[1].blocks[1].data)
	f.Fuzz(func(t *testing.T, first, second []byte) {
		data := []byte(magic + "1\n")
		for _, payload := range []string{`H{"drones":["a"]}`, "B\x00\x00" + string(first), "B\x00\x00" + string(second)} {
			data = binary.LittleEndian.AppendUint32(data, uint32(len(payload)))
			data = append(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE([]byte(payload))), payload...)
		}
		if take, _, err := parse("fuzz.take", data); err == nil {
			checkFinite(t, take)
		}
		if take, _, err := parse("fuzz.take", first); err == nil {
			checkFinite(t, take)
		}
	})
}

func checkFinite(t *testing.T, take *Take) {
	t.Helper()
	start, end := take.Span()
	for _, cursor := range take.Cursors() {
		for _, share := range []float64{0.5, 0, 0.01, 1} {
			p := cursor.At(geom.Lerp(start, end, share))
			if row := string(AppendRow(nil, 0, 1, &p)); strings.ContainsAny(row, "NI") {
				t.Fatal(row)
			}
		}
	}
}

func BenchmarkAnHour(b *testing.B) {
	path := flight(b, 3600)
	take := opened(path)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			opened(path)
		}
		b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "MB")
	})
	b.Run("scrub", func(b *testing.B) {
		cursor := &take.Cursors()[0]
		for b.Loop() {
			cursor.At(3600 * rand.Float64())
		}
	})
	b.Run("smooth", func(b *testing.B) {
		for b.Loop() {
			take.Smooth(1)
		}
	})
}

func BenchmarkOpenTenHours(b *testing.B) {
	path := flight(b, 36000)
	for b.Loop() {
		opened(path)
	}
	b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "MB")
}
