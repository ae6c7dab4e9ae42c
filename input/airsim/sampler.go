package airsim

import (
	"math"
	"slices"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

// rounding is the share of a sensor's interval within which a time counts as its end.
const rounding = 1e-6

// timing is when a sensor measures, beside its rate, and when that can be read.
type timing struct {
	latency, startup float64 // s
	strict           bool    // the settings state it, so not even a teleport brings a measurement forward
	always           bool    // it measures whether or not anybody reads it
}

func readTiming(o object, f *fitting) {
	f.timing.strict = o.has("UpdateFrequency", "MeasurementFrequency", "UpdateLatency", "StartupDelay")
	f.timing.always = f.timing.strict || f.Kind == sensor.Lidar || f.Kind == echoKind
	f.timing.latency = readIn(o, "UpdateLatency", 0, setting.Range{Max: 5, Unit: "s"})
	f.timing.startup = readIn(o, "StartupDelay", 0, setting.Range{Max: 86400, Unit: "s"})
	f.Rate = readIn(o, "MeasurementFrequency", readIn(o, "UpdateFrequency", f.SampleRate(), frequency), frequency)
}

// tick returns the number of the sensor's last interval to have begun at a time.
func (f *fitting) tick(seconds float64) float64 {
	return math.Floor((seconds-f.timing.startup)*f.SampleRate() + rounding)
}

// samples are the instants at which a sensor has measured. A reading is worked out from one only when it is asked for.
type samples struct {
	taken   []*sensor.Moment // the one that can be read, and then those that are on their way
	next    float64          // s at which another is due
	read    float64          // s at which it was last asked for
	running bool
}

// sampler keeps the instants at which sensors measure. It is a [sim.Follower], and the world's lock guards it.
type sampler struct {
	server  *server
	running []carried
	due     float64      // s: the earliest at which any measures
	scene   *scene.Scene // as the last step left it
}

type carried struct {
	*fitting
	by *agent
}

// Lockstep implements [sim.Follower].
func (*sampler) Lockstep(time.Time) (locked, ready bool) { return false, true }

// Stepped implements [sim.Follower].
func (s *sampler) Stepped(w *sim.World) {
	s.scene = w.Scene()
	if len(s.running) == 0 || w.Time() < s.due {
		return
	}
	s.running = slices.DeleteFunc(s.running, func(c carried) bool { return s.retire(w, c) })
	s.due = math.Inf(1)
	var whole *sensor.Moment // which all that measure now can share
	for _, c := range s.running {
		if w.Time() >= c.samples.next {
			whole = s.measure(w, c, whole)
		}
		s.due = min(s.due, c.samples.next)
	}
}

// retire stops a sensor whose vehicle has gone, or that nobody reads any more, and reports whether it did.
func (s *sampler) retire(w *sim.World, c carried) bool {
	const patience = 1 // s, beside two intervals
	agents, i := s.server.agents, c.by.index
	gone := i >= min(w.Count(), len(agents)) || agents[i] != c.by
	idle := !c.timing.always && w.Time() > c.samples.read+patience+2/c.SampleRate()
	if gone || idle {
		c.samples = samples{}
	}
	return gone || idle
}

func (s *sampler) start(w *sim.World, a *agent, f *fitting) {
	f.samples = samples{next: f.timing.startup - rounding/f.SampleRate(), running: true}
	c := carried{f, a}
	s.running = append(s.running, c)
	s.due = 0
	if w.Time() >= f.samples.next {
		s.measure(w, c, nil)
	}
}

// restart forgets every measurement, since the world's time has gone back.
func (s *sampler) restart(w *sim.World) {
	were := slices.DeleteFunc(s.running, func(c carried) bool { return s.retire(w, c) })
	s.running = nil
	for _, c := range were {
		c.samples = samples{}
		if c.timing.always {
			s.start(w, c.by, c.fitting)
		}
	}
}

// measure keeps the present instant. It takes and returns the whole world at that, or nil until a sensor needs it.
func (s *sampler) measure(w *sim.World, c carried, whole *sensor.Moment) *sensor.Moment {
	var now *sensor.Moment
	if c.Kind == sensor.Lidar || c.Kind == sensor.Distance || c.Kind == echoKind {
		if whole == nil {
			whole = s.server.moment(w)
		}
		now = whole
	} else {
		now = s.server.momentOf(w, c.by)
	}
	c.samples.taken = append(c.samples.taken, now)
	c.samples.next = c.timing.startup + (c.tick(now.Time)+1-rounding)/c.SampleRate()
	c.deliver(now.Time)
	return whole
}

// deliver returns the latest measurement that has arrived at a time, or nil, and forgets those before it.
func (f *fitting) deliver(seconds float64) *sensor.Moment {
	arrived, taken := 0, f.samples.taken
	for arrived < len(taken) && taken[arrived].Time+f.timing.latency <= seconds+1e-9 {
		arrived++
	}
	if arrived == 0 {
		return nil
	}
	f.samples.taken = slices.Delete(taken, 0, arrived-1)
	return f.samples.taken[0]
}

// read returns the instant that a sensor's reading is of, or nil if it has none yet.
func (s *sampler) read(v visit, f *fitting) *sensor.Moment {
	if f.Kind == sensor.IMU && !f.timing.strict { // it measures at every step
		return s.server.momentOf(v.world, v.agent)
	}
	if !f.samples.running {
		s.start(v.world, v.agent, f)
	}
	f.samples.read = v.world.Time()
	m := f.deliver(v.world.Time())
	if m != nil && !f.timing.strict && s.outdated(m, v, f) {
		s.measure(v.world, carried{f, v.agent}, nil)
		m = f.deliver(v.world.Time())
	}
	return m
}

// outdated reports whether a vehicle has been put somewhere since an instant, or the scene changed since the last step.
func (s *sampler) outdated(m *sensor.Moment, v visit, f *fitting) bool {
	carrier, now := m.Carrier(&f.Spec), v.world.Scene()
	return carrier != nil && carrier.Jumps != v.state.Jumps || m.Scene != now && s.scene != now
}
