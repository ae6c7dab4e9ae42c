package action_test

import (
	"errors"
	"fmt"
	"math"
	"net"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
)

const remoteShow = `playback.takes = ["takes/sweep.csv", "opening", "gone.csv", "a/twin.csv", "b/twin.csv", "opening"]
positions = [{ name = "Wide", position = [0, -8, 6], fov = 100 }, { name = "Close", position = [2, 0, 2], fov = 40 }]
targets = [{ name = "singer", position = [0, 1, 1.6] }, { name = "runner", keys = [{ time = 0, position = [1, 1, 1] }] }]
[[sequences]]
name = "opening"
shots = [{ keys = [{ time = 0, position = [-8, 0, 5] }, { time = 16, position = [8, 0, 5] }] }]
[[sequences]]
name = "act 2/finale"
shots = [{ keys = [{ time = 0, position = [0, 0, 3] }, { time = 16, position = [0, 0, 9] }] }]
`

// remote is a session with no window, and the program that runs it.
type remote struct{ *apptest.App }

func startRemote(t *testing.T, settings string) remote {
	const table = "t,x,y,z\n0,-8,0,5\n16,8,0,5\n"
	a := apptest.Start(t, apptest.Folder(t, files{
		"s.toml": settings + "\n" + remoteShow, "takes/sweep.csv": table, "other.csv": table,
		"a/twin.csv": table, "b/twin.csv": table,
	}), "s.toml")
	a.Settle()
	r := remote{a}
	r.wait(0.2)
	return r
}

// post takes in a message whose arguments are written as Go's numbers and strings.
func (r remote) post(name string, arguments ...any) {
	message := dmx.OSCMessage{From: netip.MustParseAddr("127.0.0.1"), Address: action.Prefix + name}
	for _, argument := range arguments {
		var a dmx.OSCArgument
		switch value := argument.(type) {
		case string:
			a = dmx.OSCArgument{Text: value, IsText: true}
		case int:
			a.Number = float64(value)
		case float64:
			a.Number = value
		}
		message.Arguments = append(message.Arguments, a)
	}
	r.Hear(message)
}

func (r remote) send(name string, arguments ...any) {
	r.post(name, arguments...)
	r.wait(apptest.Frame.Seconds())
}

// hold sends a message at every beat for some seconds.
func (r remote) hold(seconds float64, name string, arguments ...any) {
	for range int(seconds / apptest.Frame.Seconds()) {
		r.send(name, arguments...)
	}
}

func (r remote) wait(seconds float64) {
	for range int(seconds/apptest.Frame.Seconds() + 0.5) {
		r.Beat()
		r.Tick(r.Now.Add(apptest.Frame))
	}
}

func (r remote) speed() float64 { return r3.Norm(r.Flight.Drone().Velocity) }

func TestPlayTakesANameOrANumberHoweverItIsSent(t *testing.T) {
	r := startRemote(t, "")
	for _, c := range []struct {
		address   string
		arguments []any
		title     string
	}{
		{"play", []any{"opening"}, "opening"}, {"play", []any{1}, "sweep"}, {"play", []any{"2"}, "opening"},
		{"play", []any{"SWEEP"}, "sweep"}, {"play/act 2/finale", nil, "act 2/finale"}, {"Play/2", []any{1}, "opening"},
		{"play/opening", []any{"1"}, "opening"}, {"play", []any{5}, "twin"},
	} {
		r.send(c.address, c.arguments...)
		r.wait(1)
		if at := r.Transport.Time; r.Transport.Title() != c.title || math.Abs(at-1.05) > 0.06 {
			t.Errorf("%+v has %q at %.2f s; refused: %s", c, r.Transport.Title(), at, r.OSC.Refused.Text)
		}
	}
}

func TestANameIsFoundWhetherItsAccentsAreComposedOrNot(t *testing.T) {
	const composed, apart = "Entr\u00e9e", "Entre\u0301e"
	for name, sent := range map[string]string{composed: apart, apart: strings.ToUpper(composed)} {
		r := remote{apptest.Start(t, apptest.Folder(t, files{
			"s.toml": strings.ReplaceAll(remoteShow, "opening", name),
		}), "s.toml")}
		r.Settle()
		if r.send("play", sent); r.Transport.Title() != name {
			t.Errorf("%+q does not play %+q: %s", sent, name, r.OSC.Refused.Text)
		}
	}
}

func TestLoadingNumberZeroByItsAddressEmptiesTheDeck(t *testing.T) {
	r := startRemote(t, "")
	for _, button := range [][]any{nil, {1}} {
		r.send("play", "opening")
		if r.send("load/0", button...); r.Transport.Title() != "" {
			t.Errorf("with %v it has %q; refused: %s", button, r.Transport.Title(), r.OSC.Refused.Text)
		}
	}
}

func TestAnEditIsPromisedToTheNextStartOnlyIfItIsKept(t *testing.T) {
	dir := apptest.Folder(t, files{"s.toml": remoteShow})
	for said, a := range map[string]*apptest.App{
		"were not saved":  apptest.StartForgetful(t, dir, "s.toml"),
		"will be offered": apptest.Start(t, dir, "s.toml"),
	} {
		remote{a}.send("target", "singer")
		if a.Quit(); !a.Said(said) {
			t.Errorf("it says %v, and not %q", a.Notices.Shown(), said)
		}
	}
}

func TestWhatIsRefusedSaysWhyAndLeavesTheTakePlaying(t *testing.T) {
	r := startRemote(t, "")
	r.send("play", "opening")
	for _, c := range []struct {
		address   string
		arguments []any
		reason    string
	}{
		{"play", []any{"other.csv"}, "no take named"}, {"play", []any{r.Path("other.csv")}, "no take named"},
		{"load", []any{"takes/sweep.csv"}, "no take named"}, {"play", []any{"twin"}, "more than one"},
		{"play", []any{3}, "cannot play"}, {"play", []any{7}, "no take 7"}, {"play/0", nil, "no take 0"},
		{"play", []any{1.5}, "whole"}, {"play", []any{""}, "empty"}, {"play", []any{1, 1}, "takes [TAKE]"},
		{"seek", []any{math.NaN()}, "out of range"}, {"seek", []any{"soon"}, "not a number"}, {"seek", nil, "SECONDS"},
		{"stop", []any{math.NaN()}, "no argument"}, {"sticks", []any{0, 0, 0, math.Inf(1)}, "out of range"},
		{"zoom", []any{40}, "has the camera"}, {"position", []any{3}, "no position 3"},
		{"move-target", []any{"runner", 0, 0, 0}, "fixed"}, {"escape", nil, "from outside"},
		{"output-on", nil, "from outside"}, {"*", nil, "no action"}, {"a\nb", nil, `a\nb`},
	} {
		r.OSC.Refused = action.Report{}
		r.send(c.address, c.arguments...)
		playing := r.Transport.Playing && r.Transport.Title() == "opening"
		if !strings.Contains(r.OSC.Refused.Text, c.reason) || !playing {
			t.Errorf("%+v gives %q; playing: %v", c, r.OSC.Refused.Text, playing)
		}
	}
}

func TestAButtonActsOnlyWhenItIsPressed(t *testing.T) {
	r := startRemote(t, "")
	press := func(name string) {
		r.send(name, 1)
		r.wait(1)
		r.send(name, 0)
	}
	if press("play/opening"); r.Transport.Time < 1 {
		t.Errorf("the release started it again: %v s", r.Transport.Time)
	}
	if press("play-pause"); r.Transport.Playing {
		t.Error("the release played on")
	}
	if press("resume"); !r.Transport.Playing || r.Transport.Time < 2 || r.Said("as from a button") {
		t.Errorf("resume gives %+v; notices %v", r.Transport.Transport, r.Notices.Shown())
	}
	if press("play"); r.Transport.Title() != "sweep" || !r.Said("chose take 1") {
		t.Errorf("a bare play has %q; notices %v", r.Transport.Title(), r.Notices.Shown())
	}
	if r.send("seek", 0); r.Transport.Time > 0.1 || r.OSC.Refusals != 0 {
		t.Errorf("seek 0 gives %v s; refused: %s", r.Transport.Time, r.OSC.Refused.Text)
	}
}

func TestAStoredPositionTakesTheLensAlongWithNoWindow(t *testing.T) {
	r := startRemote(t, "")
	r.send("yaw", 0) // which expires during the glide
	r.send("position", "close")
	r.wait(6)
	if at := r.Flight.Here(); math.Abs(at.Position[0]-2) > 0.05 || at.FOV != 40 {
		t.Errorf("it is at %+v", at)
	}
	r.send("zoom", 55)
	r.send("tilt", "-12,5")
	if lens := r.Flight.Lens(); lens.FOV != 55 || lens.Tilt != -12.5 {
		t.Errorf("the lens is %+v", lens)
	}
}

func TestEachStickFliesUntilItExpires(t *testing.T) {
	for _, window := range []bool{false, true} {
		r := startRemote(t, "")
		hold := func(seconds float64, name string, travel float64) {
			for range int(seconds / apptest.Frame.Seconds()) {
				if window {
					r.Flight.Fly(input.Command{}, apptest.Frame.Seconds())
				}
				r.send(name, travel)
			}
		}
		if hold(1, "throttle", 0.5); r.Flight.Drone().Velocity.Z < 0.3 {
			t.Errorf("window %v: it climbs at %v", window, r.Flight.Drone().Velocity)
		}
		if hold(3, "yaw", 0.1); r.speed() > 0.05 {
			t.Errorf("window %v: the yaw stick has kept the throttle pushed: %v m/s", window, r.speed())
		}
	}
}

func TestThePilotsSticksComeFirst(t *testing.T) {
	r := startRemote(t, "")
	for range 20 {
		r.Flight.Fly(input.Command{Sticks: sim.Sticks{Throttle: 0.3}}, apptest.Frame.Seconds())
		r.send("throttle", -1)
	}
	if velocity := r.Flight.Drone().Velocity; velocity.Z <= 0 {
		t.Errorf("it moves at %v", velocity)
	}
}

func TestAStopOrHomeHoldsInAFloodOfSticksUntilTheyAreCentred(t *testing.T) {
	for _, name := range []string{"stop", "home"} {
		r := startRemote(t, "")
		r.hold(1, "sticks", 0, 0, 0, 0.5)
		for i := range 20000 {
			r.post("sticks", 0, 0, 0, 0.5)
			if i == 10000 {
				r.post(name)
			}
		}
		if r.hold(1, "sticks", 0, 0, 0, 0.5); r.speed() > 0.05 {
			t.Errorf("after %s it flies at %v m/s", name, r.speed())
		}
		r.send("sticks", 0, 0, 0, 0)
		if r.hold(1, "sticks", 0, 0, 0, 0.5); r.speed() < 0.3 {
			t.Errorf("after %s and centring it flies at %v m/s", name, r.speed())
		}
	}
}

func TestAFloodOfEverythingIsBoundedAndLetsAStopThrough(t *testing.T) {
	r := startRemote(t, "")
	for i := range 5000 {
		r.post("play", "opening")
		r.post("move-target", fmt.Sprint("t", i), 0, 0, 0)
		r.post("junk")
		if i > 2500 { // once the cues have used up their room
			r.post("stop")
		}
	}
	if r.Waiting() > 129 {
		t.Errorf("%d calls wait", r.Waiting())
	}
	if r.wait(0.1); r.Transport.Playing || r.Transport.Title() != "opening" || len(r.Notices.Shown()) > 2 {
		t.Errorf("the deck is %+v; notices %v", r.Transport.Transport, r.Notices.Shown())
	}
}

func TestABundleStopsEachDroneThatItTakesInHand(t *testing.T) {
	r := startRemote(t, "fleet.count = 2")
	if r.send("play", "opening"); !r.Transport.Playing {
		t.Fatalf("refused: %s", r.OSC.Refused.Text)
	}
	r.post("stop")
	r.post("next-drone")
	r.post("stop")
	if r.wait(0.1); r.Transport.Playing {
		t.Error("the sequence still flies the first drone")
	}
}

func TestJunkIsSoonOnlyCounted(t *testing.T) {
	r := startRemote(t, "")
	for range 160 {
		r.Hear(dmx.OSCMessage{Fault: errors.New("junk")})
		r.wait(0.05)
	}
	if r.OSC.Refusals != 160 || r.Said("junk") {
		t.Errorf("%d are counted; notices %v", r.OSC.Refusals, r.Notices.Shown())
	}
}

func TestAFloodOfRecordsMakesOneFileASecond(t *testing.T) {
	r := startRemote(t, "")
	for range 38 {
		r.send("record-start")
		r.post("record-stop")
	}
	r.wait(0.05)
	r.Settle()
	if entries, _ := os.ReadDir(r.Path("takes")); len(entries) != 1+2 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestEditsFromOutsideMakeOneStepOfTheHistory(t *testing.T) {
	r := startRemote(t, "")
	r.Must(r.Do(action.NextMode))
	before := r.Document.Show()
	for i := range 20 {
		r.post("target", 2-i%2)
		r.send("move-target/singer", i, 0, 2)
	}
	if s := r.Document.Show(); s.Camera.Target != "singer" || !s.Camera.Look || s.Targets[0].Position[0] != 19 {
		t.Fatalf("the camera is %+v; refused: %s", s.Camera, r.OSC.Refused.Text)
	}
	if r.Must(r.Do(action.Undo)); r.Document.Show() != before || before.Targets[0].Position[0] != 0 {
		t.Error("one undo did not take it all back")
	}
	for i := range 20 {
		r.Must(r.Document.Drag("Glide", func(s *show.Show) { s.Glide = float64(5 + i) }))
		r.send("move-target", 1, i, 0, 2)
	}
	if r.Must(r.Do(action.Undo)); r.Document.Show() != before {
		t.Error("a drag fell into many steps")
	}
}

func TestTheLockHoldsForOSC(t *testing.T) {
	r := startRemote(t, "lock = true")
	r.send("play", "opening")
	r.hold(0.5, "pitch", 1)
	r.send("move-target", "singer", 1, 1, 1)
	if !r.Flight.Drone().Replayed || !strings.Contains(r.OSC.Refused.Text, "locked") {
		t.Errorf("replayed: %v; refused: %s", r.Flight.Drone().Replayed, r.OSC.Refused.Text)
	}
	r.Document.SetLock(false)
	r.wait(1)
	if r.hold(0.5, "pitch", 1); r.Flight.Drone().Replayed {
		t.Error("unlocked, the sticks do not take over")
	}
}

func TestNoMessagePanicsOrPutsNaNInThePose(t *testing.T) {
	r := startRemote(t, "")
	argument := rapid.OneOf(rapid.Float64Range(-2, 3).AsAny(), rapid.IntRange(-1, 7).AsAny(), rapid.String().AsAny(),
		rapid.SampledFrom([]any{math.NaN(), math.Inf(-1), 1e300, "opening", "singer", "1e9", "nan"}))
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			name := string(rapid.SampledFrom(action.FromOutside()).Draw(t, "action").Name)
			r.send(name+rapid.SampledFrom([]string{"", "/", "/1", "/x"}).Draw(t, "tail"), rapid.SliceOfN(argument, 0, 4).Draw(t, "args")...)
			if pose := fmt.Sprint(r.Flight.Drone().Camera); strings.Contains(pose, "NaN") {
				t.Fatal(pose)
			}
		}
	})
}

func TestATakenPortHealsAndAClosedOneIsFree(t *testing.T) {
	rival, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	address := rival.LocalAddr().(*net.UDPAddr)
	r := startRemote(t, fmt.Sprintf("remote = { osc = true, listen = %q }", address))
	if r.OSC.Port.Fault == nil || !r.Said("cannot listen on "+address.String()) {
		t.Fatalf("notices %v", r.Notices.Shown())
	}
	r.Must(rival.Close())
	if r.wait(1.1); r.OSC.Port.Fault != nil || r.OSC.Port.Warning != "" {
		t.Fatalf("the port is %+v", r.OSC.Port)
	}
	sender, err := net.DialUDP("udp4", nil, address)
	r.Must(err)
	defer sender.Close()
	_, err = sender.Write([]byte("#bundle\x00\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x18/drone-sim/play\x00,i\x00\x00\x00\x00\x00\x02"))
	r.Must(err)
	for deadline := time.Now().Add(time.Minute); !r.Transport.Playing && time.Now().Before(deadline); r.Beat() {
		time.Sleep(time.Millisecond)
	}
	if heard := r.OSC.Heard.Text; heard != "/drone-sim/play 2 from 127.0.0.1" {
		t.Errorf("heard %q", heard)
	}
	r.Must(r.Document.Edit("Off", func(s *show.Show) { s.Remote.OSC = false }))
	r.Beat()
	rival, err = net.ListenUDP("udp4", address)
	r.Must(err)
	r.Must(rival.Close())
}

func TestOnlyAnAddressWithAPortIsListenedOn(t *testing.T) {
	for listen, want := range map[string]string{
		" LocalHost:9000": "127.0.0.1:9000", ":9000": "0.0.0.0:9000", "10.0.0.5:1": "10.0.0.5:1",
		"": "", "9000": "", "127.0.0.1": "", "127.0.0.1:0": "", "desk:9000": "", "239.1.1.1:9000": "", "[::1]:9000": "",
	} {
		got, err := show.Remote{Listen: listen}.Address()
		if _, keyed := errors.AsType[*setting.Error](err); keyed != (want == "") || !keyed && got.String() != want {
			t.Errorf("%q gives %v, %v", listen, got, err)
		}
	}
}

func TestTheManualListsEveryAddressAndNoneNeedsTheWindow(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/osc.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed, want []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(/drone-sim/[^`]*)` \\| (\\w+) \\|").FindAllSubmatch(manual, -1) {
		listed = append(listed, fmt.Sprintf("%s: %s", row[1], row[2]))
	}
	kinds := map[action.Outside]string{action.Cue: "cue", action.Level: "level", action.Urgent: "urgent"}
	for _, a := range action.FromOutside() {
		want = append(want, strings.TrimSpace(action.Prefix+string(a.Name)+" "+a.Usage())+": "+kinds[a.Outside])
		if a.Window || !a.Once() {
			t.Errorf("%s cannot come from outside", a.Name)
		}
	}
	slices.Sort(listed)
	slices.Sort(want)
	if !slices.Equal(listed, want) {
		t.Errorf("the manual has\n%q\nand the table\n%q", listed, want)
	}
}
