package assets

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/show"
)

// storedPath returns the sequence that a sample's path has become, and its camera.
func storedPath(t *testing.T, name string) (*sequence.Sequence, *sequence.Camera) {
	t.Helper()
	s, _, err := new(Library).Show("../../../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	again := must(parse("show.toml", must(s.Encode("show.toml", show.Title))))
	if len(s.Sequences) != 1 || !show.Equal(s.Sequences, again.Sequences) {
		t.Fatalf("the sequences are %+v, and %+v after saving", s.Sequences, again.Sequences)
	}
	return &s.Sequences[0], must(s.CameraOf(&s.Sequences[0], must(s.BuildScene())))
}

func TestATimedPathOpensAsASequenceThatKeepsItsTimesAndStaysOnTheStage(t *testing.T) {
	q, camera := storedPath(t, "show-v1-timed-path.toml")
	last := sequence.Key{Time: 47, Position: geom.XYZ{-5, 2, 6}, Heading: 200, Tilt: -25, FOV: 50}
	keys := q.Shots[0].Keys
	if q.Pace != (sequence.Pace{Speed: 2.5, Acceleration: 1.5, Turn: 40}) || keys[0].Time != 2 || keys[1].Time != 44 || keys[2] != last {
		t.Errorf("got %+v", q)
	}
	for at := 0.0; at < q.End(); at += 0.05 {
		if p := camera.At(at).Position; math.Abs(p.X) > 10 || math.Abs(p.Y) > 12 {
			t.Fatalf("at %g s it is at %v", at, p)
		}
	}
}

func TestAnUntimedPathOpensAsASequenceThatJustKeepsToItsLimits(t *testing.T) {
	q, camera := storedPath(t, "show-v1-path.toml")
	keys := q.Shots[0].Keys
	if len(keys) != 3 || keys[1].Position != (geom.XYZ{0, -3, 6}) || keys[1].Tilt != -20 || keys[2].Heading != 200 {
		t.Errorf("got %+v", keys)
	}
	const step = 0.01
	use := 0.0 // of the limit that is nearest
	for at := 0.0; at < q.End(); at += step {
		before, after := camera.At(at), camera.At(at+step)
		speed := geom.Length(after.Velocity)
		acceleration := geom.Length(r3.Sub(after.Velocity, before.Velocity)) / step
		turn := geom.Degrees(math.Abs(geom.WrapAngle(after.Camera.Heading()-before.Camera.Heading()))) / step
		use = max(use, speed/3, acceleration/2, turn/45)
	}
	if use < 0.9 || use > 1.01 {
		t.Errorf("it uses %.0f%% of a limit", 100*use)
	}
}

func TestAMistakeInASequenceNamesItsLine(t *testing.T) {
	const head = "version = 2\n[[sequences]]\nname = 'a'\n[[sequences.shots]]\nkeys = [\n{ time = 4, position = [0, 0, 2] },\n"
	for rest, want := range map[string][]string{
		"{ time = 3, position = [0, 0, 2] }]":                     {"show.toml:7:", "time"},
		"{ time = 4, position = [1, 0, 2] }]":                     {"show.toml:7:", "time"},
		"{ time = 5 }]":                                           {"show.toml:7:", "position"},
		"{ position = [0, 0, 2] }]":                               {"show.toml:7:", "time"},
		"{ time = 5, position = [0, 0, 2], look_at = 'singer' }]": {"show.toml:7:", `"singer"`},
		"{ time = 5, position = [0, 0, 2], fov = 2 }]":            {"show.toml:7:", "fov"},
		"]\n[[sequences]]\nname = 'a'":                            {"show.toml:9:", "two sequences"},
		"]\n[[targets]]\nname = 'b'\nobject = 'nothing'":          {"show.toml:10:", `"nothing"`},

		"{ time = 9, position = [0, 0, 2] }]\n[[sequences.shots]]\nkeys = [\n{ time = 6, position = [0, 0, 2] }]": {"show.toml:10:", "9"},
	} {
		_, err := parse("show.toml", []byte(head+rest))
		if err == nil || !strings.HasPrefix(err.Error(), want[0]) || !strings.Contains(err.Error()[len(want[0]):], want[1]) {
			t.Errorf("%s\ngives %v, want %q", rest, err, want)
		} else {
			t.Log(err)
		}
	}
}

func TestAShowOfFormat2OpensWhole(t *testing.T) {
	s, _, err := new(Library).Show("../../../../testdata/show-v2.toml")
	if err != nil {
		t.Fatal(err)
	}
	q := s.Sequence("opening")
	corner := sequence.Key{Time: 16, Position: geom.XYZ{3, -2, 3}, Heading: 90, FOV: 32, LookAt: "singer", Corner: true}
	for what, whole := range map[string]bool{
		"targets": s.Targets[0].Object == "riser" && s.Targets[1].Position[1] == 6.3 && s.Targets[2].Keys[1].Time == 40,
		"tracker": *s.Targets[3].PSN == 0 && s.Targets[3].StandIn()[0] == 2 && s.Trackers.Listen == "127.0.0.1:56570",
		"uses":    s.Camera.Target == "singer" && s.Output.Heads[1].Target == "drums" && slices.Contains(s.Playback.Takes, "opening"),
		"music":   q.Beat == sequence.Beat{Tempo: 120, FirstBeat: 0.2, BeatsPerBar: 3} && filepath.Base(q.Music) == "rf64.wav",
		"clock":   q.Drone == 2 && q.Timecode == 3600 && q.Markers[1].Name == "chorus" && s.Playback.Delay == 80,
		"keys":    q.Shots[0].Keys[1] == corner && q.Shots[0].Keys[0].Moving && q.Shots[1].Keys[1].Ease == 0.5,
		"remote":  s.Remote.Listen == "127.0.0.1:8010",
		"shots":   q.Shots[1].Name == "under the rig" && q.Shots[1].Mount == sim.MountBanked,
	} {
		if !whole {
			t.Errorf("the %s of %+v", what, q)
		}
	}
}
