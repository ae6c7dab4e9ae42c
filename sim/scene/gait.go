package scene

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Lengths in this file are in heights of the walker.
const (
	stepPhases = 24           // poses in one step
	stepUnit   = 0.02         // by which steps differ in length
	turnPhases = 18           // poses in one turn
	turnUnit   = math.Pi / 12 // rad by which turns differ
)

// stride is a moment of a walk, in whole numbers so that walkers share its mesh. The zero value stands still.
type stride struct {
	phase int
	turn  int // in turnUnits, to the left

	step        int  // its length, in stepUnits
	planted     hand // the foot that stays on the ground
	first, last bool // half a step, which begins or ends with the feet together
}

// turnStride returns the moment at a share of the time of a turn on the spot.
func turnStride(angle, share float64) stride {
	turn := int(math.Round(angle / turnUnit))
	if turn == 0 {
		return stride{}
	}
	return stride{turn: turn, phase: int(math.Round(share * turnPhases))}
}

// walkStride returns the moment at a share of a straight walk. It takes a whole number of steps, so that it ends
// with the feet together.
func walkStride(length, speed, share float64) stride {
	liked := stepUnit * math.Round(geom.Clamp(0.17+0.25*speed, 0.2, 0.4)/stepUnit/2) * 2
	steps := max(math.Round(length/liked), math.Ceil(length/(1.15*liked)), 1)
	s := stride{step: int(math.Round(length / steps / stepUnit))}
	if s.step == 0 {
		return stride{}
	}
	footprint, phase := math.Modf(share*steps + 0.5)
	s.phase = int(math.Round(phase * stepPhases))
	s.planted = hand(math.Mod(footprint, 2))
	s.first = footprint == 0
	s.last = footprint == steps
	return s
}

func (s stride) posture() posture {
	if s.step > 0 {
		return s.walking()
	}
	return s.steppingRound()
}

// walking moves the planted foot back as fast as the walker goes on, so that it keeps its place on the ground.
func (s stride) walking() posture {
	const pushing = 0.14 // the share of a step in which both feet are down
	step := float64(s.step) * stepUnit
	phase := float64(s.phase) / stepPhases
	heelStrike := -0.8 * step // rad of pitch
	toeOff := 2 * step

	p := upright()
	planted := &p.feet[s.planted]
	planted.at.X = (0.5 - phase) * step
	if !s.first {
		planted.pitch = heelStrike * (1 - geom.Smooth(phase/0.2))
	}
	planted.pitch += 0.4 * toeOff * geom.Smooth((phase-0.6)/0.4)

	from, to := -step, step // of the other foot, from the planted one
	swung := (phase - pushing) / (1 - pushing)
	leaving := toeOff * geom.Lerp(0.4, 1, geom.Smooth(phase/pushing))
	switch {
	case s.first:
		from = 0
		swung = 2*phase - 1
		leaving = 0
	case s.last:
		to = 0
		swung = (phase - pushing) / (0.5 - pushing)
		heelStrike = 0
	}
	swung = geom.Clamp(swung, 0, 1)
	free := &p.feet[s.planted.other()]
	free.at.X = planted.at.X + geom.Lerp(from, to, geom.Lerp(swung, geom.Smooth(swung), 0.7))
	free.at.Z = 0.06 * step * math.Sin(math.Pi*swung)
	free.pitch = geom.Lerp(leaving, heelStrike, geom.Smooth(swung))

	// The rest of the body follows how far the left foot is ahead of the right.
	apart := -step * math.Cos(math.Pi*phase) * s.planted.other().sign()
	p.hips.Z -= 0.16 * apart * apart
	p.hips.Y = 0.02 * step * math.Sin(math.Pi*phase) * s.planted.sign()
	p.twist = 0.35 * apart
	p.look = -p.twist
	p.lean = 0.03
	p.beat = phase
	for _, h := range hands {
		ahead := -h.sign() * apart
		p.wrists[h].X += 0.33 * ahead
		p.wrists[h].Z += 0.08*ahead + 0.3*ahead*ahead
	}
	return p
}

// steppingRound turns the feet one after the other, while the body turns smoothly. The head goes first.
func (s stride) steppingRound() posture {
	angle := float64(s.turn) * turnUnit
	now := float64(s.phase) / turnPhases
	body := geom.Smooth(now)
	inner := left
	if angle < 0 {
		inner = right
	}
	// Each step has a foot, the shares of the time at which it begins and ends, and its share of the turn.
	type step struct {
		foot               hand
		begin, end, amount float64
	}
	steps := []step{{inner, 0, 0.55, 1}, {inner.other(), 0.5, 1, 1}}
	if math.Abs(angle) > 1.1 {
		steps = []step{{inner, 0, 0.36, 0.55}, {inner.other(), 0.34, 0.72, 1}, {inner, 0.7, 1, 0.45}}
	}
	p := upright()
	var turned [2]float64
	for _, step := range steps {
		share := geom.Clamp((now-step.begin)/(step.end-step.begin), 0, 1)
		lift := math.Sin(math.Pi*share) * min(math.Abs(angle), 1)
		turned[step.foot] += step.amount * geom.Smooth(share)
		p.feet[step.foot].at.Z += 0.018 * lift
		p.feet[step.foot].pitch += 0.3 * lift
		p.hips.Y -= 0.008 * lift * step.foot.sign()
	}
	for _, h := range hands {
		ahead := angle * (turned[h] - body)
		p.feet[h].at = yawed(ahead).Apply(p.feet[h].at)
		p.feet[h].yaw += ahead
	}
	lead := angle * (geom.Smooth(1.5*now) - body)
	p.twist = 0.25 * lead
	p.look = 0.6 * lead
	p.beat = now
	return p
}

// poses keeps the meshes of the strides that have been seen. Any goroutine may use it.
type poses struct {
	mutex  sync.Mutex
	meshes map[poseKey]*Mesh
}

type poseKey struct {
	style
	stride
}

// maxPoses bounds the memory of a scene's people, at about 90 kB for each pose.
const maxPoses = 512

func (p *poses) mesh(style style, stride stride) *Mesh {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	key := poseKey{style, stride}
	if mesh := p.meshes[key]; mesh != nil {
		return mesh
	}
	if p.meshes == nil || len(p.meshes) == maxPoses {
		p.meshes = map[poseKey]*Mesh{}
	}
	p.meshes[key] = figure(style, stride.posture())
	return p.meshes[key]
}

// upright returns the posture of someone who stands still.
func upright() posture {
	p := posture{hips: r3.Vec{Z: hipHeight}}
	for _, h := range hands {
		p.feet[h] = foot{at: r3.Vec{Y: 0.052 * h.sign()}, yaw: 0.1 * h.sign()}
		p.wrists[h] = r3.Vec{X: 0.02, Y: 0.128 * h.sign(), Z: -0.025}
	}
	return p
}
