package e2e

import (
	"math"
	"net"
	"regexp"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/vmihailenco/msgpack/v5"
)

// script is a client of the API.
type script struct {
	t       testing.TB
	conn    net.Conn
	replies *msgpack.Decoder
}

var (
	anyPort = []string{"--api-address", "127.0.0.1:0"}
	noTurn  = map[string]any{"is_rate": true}
)

// connect finds the port in what the program prints.
func connect(p *program) script {
	const notice = "Serving the AirSim API on "
	p.awaitText(notice)
	conn := must(net.Dial("tcp", regexp.MustCompile(notice + `(127\.0\.0\.1:\d+)`).FindStringSubmatch(p.printed())[1]))
	p.t.Cleanup(func() { _ = conn.Close() })
	return script{p.t, conn, msgpack.NewDecoder(conn)}
}

func (s script) call(method string, args ...any) msgpack.RawMessage {
	s.send(method, args...)
	return s.result()
}

func (s script) send(method string, args ...any) {
	_ = s.conn.SetDeadline(time.Now().Add(patience))
	must(s.conn.Write(must(msgpack.Marshal([]any{0, 1, method, append([]any{}, args...)}))))
}

// result returns that of the next reply.
func (s script) result() msgpack.RawMessage {
	var reply struct {
		Kind, ID int
		Problem  *string
		Result   msgpack.RawMessage
	}
	if err := s.replies.Decode(&reply); err != nil {
		s.t.Fatal(err)
	} else if reply.Problem != nil {
		s.t.Fatal(*reply.Problem)
	}
	return reply.Result
}

// notify makes a call that gets no reply.
func (s script) notify(method string, args ...any) {
	must(s.conn.Write(must(msgpack.Marshal([]any{2, method, args}))))
}

func (s script) flyTo(north, east, down float64, vehicle string) {
	s.call("enableApiControl", true, vehicle)
	s.call("armDisarm", true, vehicle)
	s.call("moveToPosition", north, east, down, 5, 60, 0, noTurn, -1, 1, vehicle)
}

func TestAScriptAddsADroneAndDrivesTheLights(t *testing.T) {
	t.Parallel()
	r := listen(t)
	p := headless(t, append(anyPort, "--dmx-to", r.address())...)
	s := connect(p)
	s.call("simAddVehicle", "second", "simpleflight", map[string]any{"position": map[string]any{"y_val": -4}}, "")
	s.flyTo(0, 0, -1, "second")
	s.flyTo(2, 3, -4, "")
	p.await("the pose", func() bool {
		at := r.pose()
		return math.Abs(at.x-3) < 0.05 && math.Abs(at.y-2) < 0.05 && math.Abs(at.z-4) < 0.05
	})
}

func TestAScriptsDroneTakesOffFromTheTopOfADeck(t *testing.T) {
	t.Parallel()
	r := listen(t)
	p := headless(t, append(anyPort, "--scene", "concert", "--dmx-to", r.address())...)
	s := connect(p)
	p.await("a packet", r.more(1))
	deck := r.pose().z
	s.call("enableApiControl", true, "")
	s.call("armDisarm", true, "")
	s.call("takeoff", 20, "")
	p.await("a standstill", r.still)
	if deck < 1 || r.pose().z < deck+1.5 {
		t.Errorf("it flew from %v to %v", deck, r.pose().z)
	}
}

func TestSpaceTakesTheDroneFromAScript(t *testing.T) {
	t.Parallel()
	w := open(t, anyPort...)
	s := connect(w.program)
	s.call("enableApiControl", true, "")
	s.notify("moveByVelocity", 0, 0, -0.5, 1000, 0, noTurn, "")
	w.until("a climb", func() bool { return w.pose().z > 1 })
	w.key(ebiten.KeySpace)
	w.until("a standstill", w.still)
	if string(s.call("isApiControlEnabled", "")) != "\xC2" || w.pose().z > 19 {
		t.Errorf("the script still flies, at %+v", w.pose())
	}
}

// BenchmarkAPI calls as fast as one client can, while the stream runs.
func BenchmarkAPI(b *testing.B) {
	picture := []map[string]any{{"camera_name": "0", "image_type": 0}}
	for name, c := range map[string]struct {
		method string
		args   []any
		ahead  int // calls that are sent before their replies are needed
	}{
		"state":               {"getMultirotorState", []any{""}, 0},
		"four-states-at-once": {"getMultirotorState", []any{""}, 3},
		"images":              {"simGetImages", []any{picture, ""}, 0},
	} {
		b.Run(name, func(b *testing.B) {
			address, report := timePacing(b)
			s := connect(headless(b, append(append(turning(b, 1), anyPort...), "--scene", "warehouse", "--dmx-to", address)...))
			calls := 0.0
			for range c.ahead {
				s.send(c.method, c.args...)
			}
			for start := time.Now(); time.Since(start) < 33*time.Second; calls++ {
				s.call(c.method, c.args...)
			}
			report()
			b.ReportMetric(calls/33, "calls/s")
		})
	}
}

func BenchmarkFirstPing(b *testing.B) {
	var delays []float64
	binary(b, "")
	for range 21 {
		start := time.Now()
		p := headless(b, append(anyPort, "--no-dmx", "--duration", "0.5")...)
		connect(p).call("ping")
		delays = append(delays, time.Since(start).Seconds()*1000)
		p.exitCode()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(delays, 0.5), "median-ms")
	b.ReportMetric(percentile(delays, 1), "worst-ms")
}
