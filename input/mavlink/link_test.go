package mavlink

import (
	"cmp"
	"context"
	"io"
	"math"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

const forever = time.Minute // longer than any stall of a busy machine

// bench is a landed generic_quad that faces east, and its link.
type bench struct {
	*testing.T
	link *Link
	port *Port
	stop func() // returns when Serve has

	mu    sync.Mutex
	texts []string
}

func newRunner(t *testing.T, change func(*sim.Settings)) *sim.Runner {
	s := sim.DefaultSettings()
	s.Vehicle.Name = "generic_quad"
	s.Stage.Open = true
	s.Stage.Home = &sim.Place{}
	if change != nil {
		change(&s)
	}
	world, err := sim.NewWorld(s)
	if err != nil {
		t.Fatal(err)
	}
	return sim.NewRunner(world)
}

// serve starts a link, with usual values for what it leaves out.
func serve(t *testing.T, address string, link Link) *bench {
	t.Parallel()
	return serveAnother(t, address, link)
}

func serveAnother(t *testing.T, address string, link Link) *bench {
	port, err := Open(address)
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{T: t, link: &link, port: port}
	if link.Runner == nil {
		link.Runner = newRunner(t, nil)
	}
	link.patience = cmp.Or(link.patience, forever)
	link.Origin, link.Status = zurich, func(text string) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.texts = append(b.texts, text)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var server sync.WaitGroup
	server.Go(func() { link.Serve(ctx, port) })
	b.stop = func() {
		cancel()
		server.Wait()
	}
	t.Cleanup(b.stop)
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatalf("%v, after %q", err, b.said())
	}
}

func (b *bench) said() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.texts)
}

func (b *bench) says(prefix phase) bool {
	said := b.said()
	return len(said) > 0 && strings.HasPrefix(said[len(said)-1], string(prefix))
}

func (b *bench) await(prefix phase) {
	b.Helper()
	for start := time.Now(); !b.says(prefix); time.Sleep(time.Millisecond) {
		if time.Since(start) > forever {
			b.Fatalf("no status %q in %q", prefix, b.said())
		}
	}
}

func (b *bench) dial() *autopilot {
	network, address, _ := strings.Cut(b.port.String(), ":")
	conn, err := net.Dial(network, address)
	b.must(err)
	return b.greet(patientConn{conn})
}

// patientConn limits each read, and not the whole flight, which a slow machine may take minutes over.
type patientConn struct{ net.Conn }

func (c patientConn) Read(b []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(forever)) // if the connection is closed, Read says so
	return c.Conn.Read(b)
}

func (b *bench) greet(conn io.ReadWriteCloser) *autopilot {
	b.Cleanup(func() { _ = conn.Close() })
	p := newAutopilot(conn)
	b.must(p.greet())
	return p
}

// lock returns with the autopilot in lockstep, past any backlog, and the clock fast.
func (b *bench) lock(p *autopilot) *autopilot {
	b.Helper()
	for locked := false; !locked; {
		b.must(p.listen())
		locked = b.says(inLockstep) && p.last.Time > microseconds(b.now().Time)+1
		b.must(p.reply(p.control()))
	}
	b.link.Runner.SetSpeed(100)
	return p
}

func (b *bench) fly(p *autopilot, seconds float64) {
	b.Helper()
	for range int(240 * seconds) {
		b.must(p.cycle())
	}
}

func (b *bench) takeOff(p *autopilot) *autopilot {
	b.Helper()
	b.lock(p).armed = true
	b.fly(p, 6)
	return p
}

func (b *bench) now() (s sim.Situation) {
	b.link.Runner.Do(func(w *sim.World) { s = w.Drone(b.link.Drone).Situation() })
	return s
}

func (b *bench) duties() (duties []float64) {
	b.link.Runner.Do(func(w *sim.World) { duties = w.Drone(0).Auxiliary(nil) })
	return duties
}

// checkHover expects the drone 2 m north and 1 m west of its start, 3 m up and facing north, for 5 s.
func (b *bench) checkHover(p *autopilot) {
	const tolerance = 0.05 // m
	b.Helper()
	want, worst := r3.Add(b.now().Position, r3.Vec{X: -1, Y: 2, Z: 3}), 0.0
	b.fly(b.takeOff(p), 4)
	for range 50 {
		b.fly(p, 0.1)
		worst = max(worst, geom.Length(r3.Sub(b.now().Position, want)))
	}
	b.Logf("at most %.3f m off, heading %.1f°", worst, geom.Degrees(b.now().Heading))
	if _, _, yaw := b.now().Attitude.Euler(); !(worst < tolerance) || math.Abs(yaw-math.Pi/2) > 0.1 {
		b.Errorf("%.3f m off, with a yaw of %.2f", worst, yaw)
	}
}

func (b *bench) step(count int) {
	b.link.Runner.Do(func(w *sim.World) {
		for range count {
			w.Step()
		}
	})
}

// checkWaits expects the world to stand still, though it is asked to go on.
func (b *bench) checkWaits(reason string) {
	b.Helper()
	before := b.now().Time
	for range 10 {
		time.Sleep(2 * time.Millisecond)
		b.link.Runner.At(time.Now(), &sim.Snapshot{})
	}
	if now := b.now().Time; now != before {
		b.Fatalf("the world went from %v to %v s, despite %s", before, now, reason)
	}
}

// checkHolds runs the world on by itself, and expects the drone to stay in the air.
func (b *bench) checkHolds() {
	b.Helper()
	b.step(4 * 240)
	if now := b.now(); now.Position.Z < 2 || now.Position.Z > 4 || geom.Length(now.Velocity) > 0.01 {
		b.Errorf("the drone is at %v, moving at %v", now.Position, now.Velocity)
	}
}

func TestAutopilotHoversFromSensorsAlone(t *testing.T) {
	for _, network := range []string{"tcp", "udp"} {
		t.Run(network, func(t *testing.T) {
			b := serve(t, network+":0", Link{})
			b.checkHover(b.dial())
		})
	}
}

func TestAutopilotHoversWithNoisySensors(t *testing.T) {
	b := serve(t, "tcp:0", Link{Runner: newRunner(t, func(s *sim.Settings) { s.Physics.Noise = true })})
	p := b.dial()
	b.lock(p).armed = true
	b.fly(p, 10)
	if off := geom.Length(r3.Sub(b.now().Position, r3.Vec{X: -1, Y: 2, Z: 3})); !(off < 2) { // its home is one noisy fix
		t.Errorf("%.2f m off", off)
	}
}

func TestJunkBetweenFramesDoesNotDisturbLockstep(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	p := b.dial()
	p.junk = []byte("boot\r\n\xFD\xFE\xFF\x00\x01\x01\x00\xFD\x51\x00\x00\x00\x01\x01\x5D\x00\x00\xFD")
	b.checkHover(p)
}

func TestLockstepMakesOneStepForEachReply(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	p := b.lock(b.dial())
	b.must(p.listen())
	for range 5 {
		before := b.now().Time
		b.checkWaits("the missing reply")
		b.must(p.reply(p.control()))
		b.must(p.listen())
		if steps := (b.now().Time - before) * 240; math.Abs(steps-1) > 1e-6 {
			t.Fatalf("a reply made %v steps", steps)
		}
	}
}

func TestOnlyTheFlagBeginsLockstep(t *testing.T) {
	for name, c := range map[string]struct {
		flags    uint64
		ownClock bool
		want     phase
	}{
		"flag":                 {1, false, inLockstep},
		"flag with own clock":  {1, true, inLockstep},
		"echo alone":           {0, false, running},
		"a bit for each motor": {15, true, running},
	} {
		t.Run(name, func(t *testing.T) {
			b := serve(t, "tcp:0", Link{})
			p := b.dial()
			p.flags, p.ownClock = c.flags, c.ownClock
			b.must(p.cycle())
			b.await(c.want)
			b.fly(p, 0.2)
			if held := b.link.Runner.Held(sim.Lockstep); held != (c.want == inLockstep) {
				t.Errorf("the clock is held: %v", held)
			}
		})
	}
}

func TestPauseHoldsTheSamplesAndRestartKeepsTheirClockRising(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	p := b.lock(b.dial())
	b.must(p.listen())
	b.link.Runner.SetHold(sim.Paused, true)
	b.must(p.reply(p.control()))
	b.checkWaits("a pause")
	b.link.Runner.SetHold(sim.Paused, false)
	b.link.Runner.Do((*sim.World).Restart)
	b.fly(p, 0.1)
}

func TestFreeWorldSendsEveryStepWhoeverMakesIt(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	p := b.dial()
	for p.flags, p.armed = 0, true; b.now().Position.Z < 1; {
		b.must(p.listen())
		b.must(p.reply([16]float32{1, 1, 1, 1}))
	}
	b.step(100)
	for end := microseconds(b.now().Time); p.last.Time < end; {
		b.must(p.listen())
	}
}

func TestLandedDroneNeverLooksStaleWithoutNoise(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	b.fly(b.lock(b.dial()), 2)
}

func TestLinkTooSlowForTheSamplesSaysSo(t *testing.T) {
	t.Parallel()
	f := flight{Link: &Link{Runner: newRunner(t, nil)}, phase: running, speed: 1}
	f.Runner.Do(f.Stepped)
	if status := f.review(f.lost); !strings.Contains(status, "lost") {
		t.Errorf("the status is %q", status)
	}
	if status := f.review(f.lost.Add(usualPatience)); status != string(running) {
		t.Errorf("later the status is %q", status)
	}
}

func TestDroneHoversBetweenConnectionsAndStatusSaysWhatIsAwaited(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	b.must(b.takeOff(b.dial()).conn.Close())
	b.await("waiting for a connection")
	b.checkHolds()
	if b.link.Runner.Held(sim.Lockstep) {
		t.Error("the clock is still held")
	}
	b.link.Runner.SetSpeed(1)
	p := b.lock(b.dial())
	p.armed, p.target = true, r3.Vec{Z: -2}
	b.fly(p, 6)
	if math.Abs(b.now().Position.Z-5) > 0.3 {
		t.Errorf("the second autopilot climbed to %v", b.now().Position)
	}
	b.stop()
	once := []string{
		"waiting for a connection on " + b.port.String(), "waiting for a heartbeat on " + b.port.String(),
		string(starting), string(inLockstep),
	}
	if said := b.said(); !slices.Equal(said, slices.Concat(once, once)) {
		t.Errorf("the statuses are %q", said)
	}
}

func TestSilentAutopilotLosesTheDroneUntilItAnswers(t *testing.T) {
	for name, flags := range map[string]uint64{"lockstep": 1, "free": 0} {
		t.Run(name, func(t *testing.T) {
			b := serve(t, "tcp:0", Link{
				patience: 100 * time.Millisecond, Runner: newRunner(t, func(s *sim.Settings) { s.Stage.Home.Position[2] = 3 }),
			})
			p := b.dial()
			p.armed, p.flags = true, flags
			b.link.Runner.SetHold(sim.Paused, true)
			b.must(p.listen())
			b.must(p.reply([16]float32{1, 0, 0, 0}))
			b.step(1)
			b.await(silent)
			b.checkHolds()
			if b.link.Runner.Held(sim.Lockstep) {
				t.Error("the clock is still held")
			}
			b.link.Runner.SetHold(sim.Paused, false)
			for b.now().Position.Z < 4 {
				b.must(p.listen())
				b.must(p.reply([16]float32{1, 1, 1, 1}))
			}
		})
	}
}

func TestAutopilotFliesOnAfterABreakpointAndItsBacklogMakesNoStep(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	setPatience := func(d time.Duration) { b.link.Runner.Do(func(*sim.World) { b.link.patience = d }) }
	p := b.takeOff(b.dial())
	b.link.Runner.SetSpeed(1)
	setPatience(20 * time.Millisecond)
	b.await(silent)
	setPatience(forever)
	b.step(3 * 240)
	b.must(p.cycle())
	b.await(inLockstep)
	b.fly(p, 1)
	b.checkWaits("the backlog")
	b.lock(p).target.Z = -5
	b.fly(p, 5)
	if math.Abs(b.now().Position.Z-5) > 0.3 {
		t.Errorf("the drone is at %v", b.now().Position)
	}
}

// listener is PX4's end of a UDP link. It takes the first datagram only for where that came from.
type listener struct {
	*net.UDPConn
	peer net.Addr
}

func (l listener) Write(b []byte) (int, error) { return l.WriteTo(b, l.peer) }

func TestAutopilotThatListensOnUDPIsSpokenToFirst(t *testing.T) {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	b := serve(t, "udp-to:"+socket.LocalAddr().String()+"@127.0.0.1", Link{})
	b.must(socket.SetDeadline(time.Now().Add(forever)))
	_, peer, err := socket.ReadFrom(make([]byte, 2048))
	b.must(err)
	b.checkHover(b.greet(patientConn{listener{socket, peer}}))
}

func TestUDPLinkThatListensAnswersWhoeverSpokeLast(t *testing.T) {
	b := serve(t, "udp:0", Link{})
	b.must(b.dial().listen())
	b.must(b.dial().listen())
}

func TestControlsAreClampedAndNaNIdles(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	p, idle := b.lock(b.dial()), math.Sqrt(0.2)
	for _, want := range [][]float64{{idle, 1, idle, math.Sqrt(0.6)}, {0, 0, 0, 0}} {
		p.armed = want[0] > 0
		for range 24 {
			b.must(p.listen())
			b.must(p.reply([16]float32{float32(math.NaN()), float32(math.Inf(1)), -7, 0.5, float32(math.NaN())}))
		}
		if got := b.duties(); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
			t.Errorf("the duties are %v, not %v", got, want)
		}
	}
	if !(geom.Length(b.now().Position) < 1) {
		t.Errorf("the drone is at %v", b.now().Position)
	}
}

func TestPilotsStopWinsUntilTheAutopilotIsArmedAnew(t *testing.T) {
	b := serve(t, "tcp:0", Link{})
	p := b.takeOff(b.dial())
	b.link.Runner.Do(func(w *sim.World) { w.Drone(0).Stop() })
	height := b.now().Position.Z
	climbs := func() bool {
		for range 240 {
			b.must(p.listen())
			b.must(p.reply([16]float32{1, 1, 1, 1}))
		}
		return b.now().Position.Z > height+0.1
	}
	if climbs() {
		t.Fatal("the autopilot overruled the stop")
	}
	b.must(p.conn.Close())
	b.link.Runner.SetSpeed(1)
	p = b.dial()
	p.armed = true
	b.lock(p)
	if climbs() {
		t.Fatal("a new connection overruled the stop")
	}
	p.armed = false
	b.must(p.cycle())
	p.armed = true
	if !climbs() {
		t.Error("arming did not give the drone back")
	}
}

func TestWorldWaitsForEveryAutopilotInLockstepUntilOneLeaves(t *testing.T) {
	runner := newRunner(t, func(s *sim.Settings) { s.Fleet.Count = 2 })
	first := serve(t, "tcp:0", Link{Runner: runner})
	second := serveAnother(t, "tcp:0", Link{Runner: runner, Drone: 1})
	p := first.lock(first.dial())
	first.must(p.listen())
	q := second.dial()
	second.must(q.cycle())
	second.await(inLockstep)
	for range 3 {
		first.checkWaits("the first autopilot")
		first.must(p.reply(p.control()))
		first.must(p.cycle())
		second.must(q.listen())
		first.checkWaits("the second autopilot")
		second.must(q.reply(q.control()))
		second.must(q.cycle())
		first.must(p.listen())
	}
	first.must(p.conn.Close())
	second.fly(q, 0.1)
	if !runner.Held(sim.Lockstep) {
		t.Error("the second autopilot has lost its lockstep")
	}
}

func TestOnlyAPortOffTheLoopbackIsPublic(t *testing.T) {
	for ip, want := range map[string]bool{"127.0.0.1": false, "0.0.0.0": true, "172.31.64.1": true} {
		if port := listening("tcp", &net.TCPAddr{IP: net.ParseIP(ip), Port: 4560}, nil); port.Public() != want {
			t.Errorf("%s is public: %v", port, port.Public())
		}
	}
}

func TestMalformedLinksAreRefused(t *testing.T) {
	for _, link := range []string{"", "can", "serial", "serial::9600", "serial:device:0", "tcp:70000", "udp:-1", "udp-to:0"} {
		if port, err := Open(link); err == nil {
			t.Errorf("%q opens %s", link, port)
			_ = port.Close()
		}
	}
}

func TestMocapFeedsTheTruePoseInNorthEastDown(t *testing.T) {
	runner := newRunner(t, func(s *sim.Settings) { s.Stage.Home = &sim.Place{Position: geom.XYZ{1, 2, 3}} })
	runner.SetHold(sim.Paused, true)
	from, to := net.Pipe()
	var feeder sync.WaitGroup
	t.Cleanup(feeder.Wait)
	defer from.Close()
	feeder.Go(func() { FeedMocap(t.Context(), runner, to) })
	for p, i := newAutopilot(from), 0; i < 3; i++ {
		k, payload, err := readFrame(p.from)
		east := mocap{Attitude: [4]float32{math.Sqrt2 / 2, 0, 0, math.Sqrt2 / 2}, Position: [3]float32{2, 1, -3}}
		if got := decode[mocap](payload); err != nil || k != mocapKind || got != east {
			t.Fatalf("message %d is %v: %v", k, got, err)
		}
	}
}
