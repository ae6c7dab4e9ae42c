package dmx

import (
	"net"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

var (
	cube  = sim.DefaultSettings().Stage.Bounds()
	epoch = time.Unix(1e9, 0)
)

// posed returns a drone whose camera is at a place, with angles and a field of view in degrees.
func posed(at r3.Vec, angles Angles, fov float64) sim.DroneState {
	attitude := OrderPanPitchRoll.Attitude(angles)
	return sim.DroneState{
		Badge: sim.Badge{Name: "Drone 1"}, Motion: sim.Motion{Position: at, Attitude: attitude},
		Camera: sim.Shot{Position: at, Attitude: attitude, FOV: geom.Radians(fov), Focus: 5},
	}
}

// still is a world that shows one drone.
type still struct{ sim.DroneState }

func (w *still) At(now time.Time, into *sim.Snapshot) {
	into.Time = now.Sub(epoch).Seconds()
	into.Playhead = sim.Playhead{Name: "fast", Time: 2 * into.Time} // a new frame of timecode at each beat
	into.Bounds = cube
	into.Drones = append(into.Drones[:0], w.DroneState)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// port is a loopback port of the test's own.
type port struct {
	t    testing.TB
	conn *net.UDPConn
}

func openPort(t testing.TB) port {
	p := port{t, must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))}
	_ = p.conn.SetReadBuffer(1 << 20)
	t.Cleanup(func() { _ = p.conn.Close() })
	return p
}

func (p port) to() []string { return []string{p.conn.LocalAddr().String()} }

// packets returns all that was sent before the call, which a packet to the port itself marks the end of.
func (p port) packets() (all [][]byte) {
	must(p.conn.WriteTo([]byte("end"), p.conn.LocalAddr()))
	_ = p.conn.SetReadDeadline(time.Now().Add(time.Minute))
	for {
		packet := make([]byte, 2048)
		packet = packet[:must(p.conn.Read(packet))]
		if string(packet) == "end" {
			return all
		}
		all = append(all, packet)
	}
}

func (p port) data() (all []sacn.Data) {
	for _, packet := range p.packets() {
		if data, ok := sacn.ParseData(packet); ok {
			all = append(all, data)
		}
	}
	return all
}

// bench is a stream on a clock that the test turns.
type bench struct {
	*Stream
	port
	world    *still
	settings Settings
	now      time.Time
}

func newBench(t testing.TB, edits ...func(*Settings)) *bench {
	b := &bench{
		port: openPort(t), world: &still{posed(r3.Vec{Z: 4}, Angles{Pan: 180}, 90)},
		settings: DefaultSettings(), now: epoch,
	}
	b.Stream, b.settings.SACN.To = newStream(b.world, [16]byte{1}), b.to()
	t.Cleanup(b.Close)
	b.edit(edits...)
	return b
}

func (b *bench) edit(edits ...func(*Settings)) {
	for _, edit := range edits {
		edit(&b.settings)
	}
	if err := b.Configure(b.settings); err != nil {
		b.t.Fatal(err)
	}
	for _, w := range b.wires {
		<-w.Tried()
	}
}

func (b *bench) frames(count int) {
	for range count {
		paced{b.Stream}.Sample(b.now)
		b.now = b.now.Add(paced{b.Stream}.Send(b.now).Interval)
	}
}

func head(universe, address int) Head {
	var h Head
	h.SetDefaults()
	h.Universe, h.Address, h.Position = universe, address, geom.XYZ{0, -8, 10}
	return h
}
