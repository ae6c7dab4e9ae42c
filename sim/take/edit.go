package take

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// edited returns a take with each drone's path changed.
func (t *Take) edited(edit func(path) path) *Take {
	result := &Take{Timecode: t.Timecode}
	for i, track := range t.tracks {
		result.tracks = append(result.tracks, edit(t.path(i)).packed(track.name))
	}
	return result
}

// WithTimecode returns the take with another start timecode, in seconds.
func (t *Take) WithTimecode(seconds float64) *Take { return &Take{seconds, t.tracks} }

// Part returns the part between two times, at those times, so that it stays with its music.
func (t *Take) Part(from, to float64) *Take {
	return t.edited(func(p path) path { return p.part(from, to) })
}

// Trim returns the part between two times. It starts at 0, and keeps its place in timecode.
func (t *Take) Trim(from, to float64) *Take {
	trimmed := t.edited(func(p path) path { return p.part(from, to).shifted(-from) })
	trimmed.Timecode = min(t.Timecode+from, Longest)
	return trimmed
}

// part returns the samples between two times, and one at each.
func (p path) part(from, to float64) path {
	part := path{{from, p.at(from)}}
	for _, s := range p {
		if ticks(from) < ticks(s.Time) && ticks(s.Time) < ticks(to) {
			part = append(part, s)
		}
	}
	if ticks(to) > ticks(from) {
		part = append(part, sample{to, p.at(to)})
	}
	return part
}

func (p path) shifted(by float64) path {
	for i := range p {
		p[i].Time += by
	}
	return p
}

// even returns samples at one interval, as dense as the path's own and at least 30 a second.
func (p path) even(from, to float64) path {
	rate := geom.Clamp(float64(len(p)-1)/(p.end()-p[0].Time), 30, 1/stepTime)
	steps := max(1, math.Round((to-from)*rate))
	even := make(path, int(steps)+1)
	for i := range even {
		seconds := geom.Lerp(from, to, float64(i)/steps)
		even[i] = sample{seconds, p.at(seconds)}
	}
	return even
}

// withVelocities sets each velocity from the positions next to it.
func (p path) withVelocities() path {
	for i := range p {
		before, after := p[i], p[i]
		if i > 0 && p[i-1].Jumps == p[i].Jumps {
			before = p[i-1]
		}
		if i+1 < len(p) && p[i+1].Jumps == p[i].Jumps {
			after = p[i+1]
		}
		p[i].Velocity = r3.Scale(1/max(after.Time-before.Time, 1e-6), r3.Sub(after.Position, before.Position))
	}
	return p
}

// Smooth returns the take with its motion and zoom averaged over about some seconds. Nothing is
// delayed, and the ends stay where they are, as does each side of a jump.
func (t *Take) Smooth(seconds float64) *Take {
	return t.edited(func(p path) path {
		p = p.even(p[0].Time, p.end())
		reach := int(min(float64(len(p)), math.Round(seconds/4/max(p[1].Time-p[0].Time, 1e-6))))
		for rest := p; len(rest) > 0; {
			length := slices.IndexFunc(rest, func(s sample) bool { return s.Jumps != rest[0].Jumps })
			if length < 0 {
				length = len(rest)
			}
			rest[:length].blur(min(reach, length-1))
			rest = rest[length:]
		}
		return p.withVelocities()
	})
}

// blur takes three moving averages, which come close to a Gaussian, of reach samples to each side.
func (p path) blur(reach int) {
	vectors, column := make([]vector, len(p)), make([]float64, len(p))
	for i := range p {
		vectors[i] = flatten(&p[i], &vectors[max(0, i-1)])
	}
	last := len(p) - 1
	mirrored := func(i int) float64 { // through the end point, which keeps its value and its slope
		if end := min(max(i, 0), last); end != i {
			return 2*column[end] - column[2*end-i]
		}
		return column[i]
	}
	for c := positionChannel; c <= focusChannel; c++ {
		for range 3 {
			sum := 0.0
			for i := range vectors {
				column[i] = vectors[i][c]
			}
			for i := -reach; i < reach; i++ {
				sum += mirrored(i)
			}
			for i := range vectors {
				sum += mirrored(i + reach)
				vectors[i][c] = sum / float64(2*reach+1)
				sum -= mirrored(i - reach)
			}
		}
	}
	for i := range p {
		p[i] = vectors[i].sample()
	}
}

// CloseLoop returns the take with its last seconds bent so that it ends as it starts, at the same speed.
func (t *Take) CloseLoop() *Take {
	start, end := t.Span()
	return t.edited(func(p path) path {
		p = p.even(start, end)
		seam := gapBetween(p.stateAt(end, -1), p.stateAt(start, 1))
		p.ease(seam, end, -min(seam.time(), end-start))
		p[len(p)-1].Colour = p[0].Colour
		return p.withVelocities()
	})
}

// Punch returns the take with one drone's motion replaced by that in a recording which began at a
// time. Both joins are blended. If the take lacks that drone, it is added, with any before it.
func (t *Take) Punch(recording *Take, drone int, at float64) *Take {
	result := &Take{t.Timecode, slices.Clone(t.tracks)}
	for i, track := range recording.tracks[:min(drone+1, len(recording.tracks))] {
		if i >= len(t.tracks) {
			result.tracks = append(result.tracks, recording.path(i).shifted(at).packed(track.name))
		} else if i == drone {
			result.tracks[i] = t.path(i).punch(recording.path(i).shifted(at)).packed(t.tracks[i].name)
		}
	}
	return result
}

func (p path) punch(patch path) (joined path) {
	in, out := patch[0].Time, patch.end()
	if in > p[0].Time {
		seam := gapBetween(patch.stateAt(in, 1), p.stateAt(in, -1))
		patch.ease(seam, in, min(seam.time(), out-in))
		joined = p.part(p[0].Time, in)
		joined = joined[:len(joined)-1]
	}
	joined = joined.follow(patch)
	if ticks(out) < ticks(p.end()) {
		seam := gapBetween(p.stateAt(out, 1), patch.stateAt(out, -1))
		tail := p.even(out, max(p.end(), out+seam.time())) // a blend is never hurried, even if the take must grow
		tail.ease(seam, out, seam.time())
		joined = joined.follow(tail[1:])
	}
	return joined.withVelocities()
}

// follow appends samples, with no jump between the two parts.
func (p path) follow(more path) path {
	offset := 0
	if len(p) > 0 {
		offset = p[len(p)-1].Jumps - more[0].Jumps
	}
	for _, s := range more {
		s.Jumps += offset
		p = append(p, s)
	}
	return p
}
