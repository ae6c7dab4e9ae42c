package shade

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

const (
	maxShadows    = 24   // of spots, in one frame; the weakest cast none
	widestShadow  = 2.5  // rad
	wash          = 1.5  // rad, past which moving scenery casts none: a crowd's would cost much, and hardly show
	stillSunSide  = 2048 // texels
	movingSunSide = 1024
)

// shadows draws those of each frame. What stands still under a light that stands still is drawn once for a scene.
type shadows struct {
	of      *scene.Instant // what stands still
	bounds  r3.Box         // of that
	filled  bool           // there is any of that
	kept    map[scene.Lens][]float32
	sun     scene.Lens                // the last of the sun's
	scratch [maxShadows + 3][]float32 // for each job: the spots', the sun's two and the shelter
	jobs    []shadowJob
}

func (s *shadows) draw(f *frame, workers int) {
	still, moving := f.Seen.Split()
	still.Hidden = nil
	if s.of == nil || !s.of.Shares(still) { // other weather, or a loose body's move, keeps the same still bodies
		s.of = still
		s.kept = map[scene.Lens][]float32{}
		s.bounds, s.filled = boundsNear(still, r3.Vec{})
	}
	s.jobs = s.jobs[:0]
	if f.sky.sun != (vec{}) {
		s.planSun(f, still, moving)
	}
	if s.filled && (f.lying || f.surroundings.Weather.Moves()) {
		lens := sunLens(s.bounds, r3.Unit(r3.Scale(-1, rain.velocity)), stillSunSide)
		s.jobs = append(s.jobs, shadowJob{lens: lens, still: still, keep: true, into: &f.shelter})
	}
	s.planSpots(f, still, moving)

	share.Each(len(s.jobs), workers, func(_, i int) {
		j := &s.jobs[i]
		j.kept = s.kept[j.lens]
		*j.into = newShadow(&j.lens, f.Lens.Position, j.draw(&s.scratch[i]))
	})
	s.keep()
}

func (s *shadows) planSun(f *frame, still, moving *scene.Instant) {
	toSun := f.surroundings.ToSun(f.Time)
	if s.filled {
		lens := sunLens(s.bounds, toSun, stillSunSide)
		if lens != s.sun { // a sun that moves would fill the memory
			delete(s.kept, s.sun)
			s.sun = lens
		}
		s.jobs = append(s.jobs, shadowJob{lens: lens, still: still, keep: true, into: &f.sunShadows[0]})
	}
	if box, found := boundsNear(moving, f.Lens.Position); found {
		side := geom.Clamp(2*float64(f.Lens.Width), movingSunSide/2, movingSunSide)
		s.jobs = append(s.jobs, shadowJob{lens: sunLens(box, toSun, side), moving: moving, into: &f.sunShadows[1]})
	}
}

func (s *shadows) planSpots(f *frame, still, moving *scene.Instant) {
	solid := *moving
	solid.Hidden = func(b *scene.Placed) bool { return b.Scenery || hides(moving, b) }
	for i := range f.lights {
		l := &f.lights[i]
		if l.source.Shadowless || l.source.Angle > widestShadow || l.rank >= maxShadows {
			continue
		}
		job := shadowJob{lens: spotLens(&l.source), still: still, moving: moving, into: &l.shadow}
		job.keep = !l.source.Moves
		if l.source.Angle > wash {
			job.moving = &solid
		}
		s.jobs = append(s.jobs, job)
	}
}

// keep remembers what was drawn of still things. A scene with very many lights forgets those that are out of use.
func (s *shadows) keep() {
	if len(s.kept) > 2*maxShadows {
		clear(s.kept)
	}
	for _, j := range s.jobs {
		if j.keep {
			s.kept[j.lens] = j.kept
		}
	}
}

// shadowJob is one shadow to draw.
type shadowJob struct {
	lens          scene.Lens
	still, moving *scene.Instant // either may be nil
	keep          bool           // what stands still is kept for later frames
	kept          []float32      // the nearness of that; nil until it is drawn
	into          **shadow
}

// draw returns the nearness at each texel. It uses the scratch memory unless what is kept serves as it is.
func (j *shadowJob) draw(scratch *[]float32) []float32 {
	texels := j.lens.Width * j.lens.Height
	if j.keep && j.kept == nil {
		j.kept = make([]float32, texels)
		j.still.Occlude(&j.lens, housing, j.kept)
	}
	if j.keep && j.moving == nil {
		return j.kept
	}
	*scratch = resized(*scratch, texels)
	nearness := *scratch
	if j.keep {
		copy(nearness, j.kept)
	} else {
		clear(nearness)
		if j.still != nil {
			j.still.Occlude(&j.lens, housing, nearness)
		}
	}
	j.moving.Occlude(&j.lens, housing, nearness)
	return nearness
}
