package airsim

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

const patience = time.Minute

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// field is a server in open air whose world is paused, so that only a client's steps move it.
type field struct {
	t       *testing.T
	runner  *sim.Runner
	address string
	server  *server
}

// serve takes the text of a settings.json.
func serve(t *testing.T, text string, objects ...scene.Object) field {
	described, settings := must(parseSettings(files.Text{Content: text})), sim.DefaultSettings()
	settings.Stage.Open, settings.Physics.Noise = true, true
	settings.Fleet.Count, settings.Fleet.Drones = len(described.Fleet), described.Fleet
	world := must(sim.NewWorld(settings))
	world.SetScene(scene.New(must(scene.Build(objects, 1))))
	host := Host{
		Runner: sim.NewRunner(world), Settings: described, Origin: sensor.DefaultOrigin(), Log: func(string) {},
	}
	for _, layer := range described.Layers {
		host.Layers = append(host.Layers, must(layer.Open()))
	}
	host.Runner.SetHold(sim.Paused, true)
	listener, server := must(net.Listen("tcp", "127.0.0.1:0")), NewServer(host)
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { server.Serve(ctx, listener) })
	t.Cleanup(func() {
		stop()
		serving.Wait()
	})
	return field{t, host.Runner, listener.Addr().String(), server.server}
}

type reply struct {
	Kind    int
	ID      uint32
	Problem *string
	Result  msgpack.RawMessage
}

// client speaks msgpack-RPC, and takes replies in any order.
type client struct {
	field
	conn    net.Conn
	last    atomic.Uint32
	waiting sync.Map // of chan reply, by ID
}

func (f field) connect() *client {
	c := &client{field: f, conn: must(net.Dial("tcp", f.address))}
	f.t.Cleanup(func() { _ = c.conn.Close() })
	go func() {
		for decoder := msgpack.NewDecoder(c.conn); ; {
			var r reply
			if decoder.Decode(&r) != nil {
				return
			}
			if to, ok := c.waiting.LoadAndDelete(r.ID); ok {
				to.(chan reply) <- r
			}
		}
	}()
	return c
}

// pending is a call that may not have been answered yet.
type pending chan reply

func (c *client) send(id uint32, request []byte) pending {
	answer := make(chan reply, 1)
	c.waiting.Store(id, answer)
	must(c.conn.Write(request))
	return answer
}

func (c *client) begin(method string, args ...any) pending {
	id := c.last.Add(1) + 1000 // clear of the captured calls
	return c.send(id, must(msgpack.Marshal([]any{0, id, method, append([]any{}, args...)})))
}

func (p pending) wait() (msgpack.RawMessage, error) {
	select {
	case r := <-p:
		if r.Problem != nil {
			return nil, errors.New(*r.Problem)
		}
		return r.Result, nil
	case <-time.After(patience):
		return nil, errors.New("no reply")
	}
}

func (c *client) call(method string, args ...any) msgpack.RawMessage {
	c.t.Helper()
	result, err := c.begin(method, args...).wait()
	if err != nil {
		c.t.Fatal(err)
	}
	return result
}

func decoded[T any](raw []byte) (value T) {
	if err := msgpack.Unmarshal(raw, &value); err != nil {
		panic(err)
	}
	return value
}

func (c *client) step(seconds float64) { c.call("simContinueForTime", seconds) }

// fly makes a motion, step by step, and returns as soon as that has ended well.
func (c *client) fly(method string, args ...any) {
	c.t.Helper()
	motion := c.begin(method, args...)
	c.call("ping") // which follows its start
	for steps := 0; c.underWay() && steps < 2000; steps++ {
		c.step(0.05)
	}
	if result, err := motion.wait(); err != nil || !decoded[bool](result) {
		c.t.Fatalf("%s failed: %v", method, cmp.Or(err, errors.New("it was cut short")))
	}
}

// underWay asks the server, since a reply may be overtaken by that to the next step.
func (f field) underWay() (moving bool) {
	f.runner.Do(func(*sim.World) { moving = f.server.agents[0].motion != nil && f.server.agents[0].motion.done != nil })
	return moving
}

func (c *client) takeOff() *client {
	c.call("enableApiControl", true, "")
	c.call("armDisarm", true, "")
	c.fly("takeoff", 20, "")
	return c
}

func (c *client) kinematics(vehicle string) kinematics {
	return decoded[kinematics](c.call("simGetGroundTruthKinematics", vehicle))
}

func moveTo(to vector, speed float64) []any {
	return []any{to.X, to.Y, to.Z, speed, 3e38, 0, yawMode{IsRate: new(true)}, -1, 1, ""}
}

// refusal returns the error of a call, or "" for none.
func (c *client) refusal(method string, args ...any) string {
	if _, err := c.begin(method, args...).wait(); err != nil {
		return err.Error()
	}
	return ""
}

// expectRefusal wants an error that has some words in it.
func (c *client) expectRefusal(words, method string, args ...any) {
	c.t.Helper()
	if got := c.refusal(method, args...); got == "" || !strings.Contains(got, words) {
		c.t.Errorf("%s%v gave %q, not an error with %q", method, args, got, words)
	}
}
