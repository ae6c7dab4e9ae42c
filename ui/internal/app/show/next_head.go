package show

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// NextHead returns a follow spot like the last and beside it, or a first one in front of the stage. It has a free
// address, and a clear line through the show's built scene to the middle of the stage.
func (s *Show) NextHead(built *scene.Scene) dmx.Head {
	const (
		spacing    = 2  // m
		highest    = 10 // m
		usualThrow = 15 // m, at most
	)
	stage := s.Stage.Box()
	subject := overTheMiddle(stage, built)
	heads := s.Clone().Output.Heads
	var head dmx.Head
	var wanted r3.Vec // from the subject
	if len(heads) > 0 {
		head = heads[len(heads)-1]
		head.Fixture = ""
		wanted = r3.Sub(head.Position.Vec(), subject)
		wanted.X += spacing
	} else {
		head.SetDefaults()
		size := stage.Size()
		wanted = r3.Vec{X: -size.X / 4, Y: -size.Y / 2, Z: stage.Min.Z + min(highest, size.Z) - subject.Z}
		wanted = r3.Scale(min(1, usualThrow/r3.Norm(wanted)), wanted)
	}
	head.Name = fmt.Sprint("Head ", len(heads)+1)
	head.Position = inSight(built.Seen(0, stage.Min.Z, nil), subject, wanted)
	head.Universe, head.Address = s.FreeAddress(head.Slots())
	return head
}

// overTheMiddle returns a point just above someone who stands in the middle of a stage, on its deck if it has one.
func overTheMiddle(stage r3.Box, built *scene.Scene) r3.Vec {
	const highestDeck, person = 3, 2 // m
	point := stage.Center()
	point.Z = stage.Min.Z + min(highestDeck, stage.Size().Z/2)
	point.Z = built.Ground(point, stage.Min.Z) + min(person, stage.Size().Z/4)
	return point
}

// inSight returns a place that has a clear line to a subject: at the wanted offset from it, or else lower or further
// across. If every such line is blocked, the place is as far along one as can be.
func inSight(view *scene.Instant, subject, wanted r3.Vec) geom.XYZ {
	const gap = 0.5 // m that is kept from a wall
	var best r3.Vec
	for _, up := range []float64{1, 0.75, 0.5} {
		for _, across := range []float64{1, 0.75, 0.5, 0.25} {
			offset := r3.Vec{X: across * wanted.X, Y: wanted.Y, Z: up * wanted.Z}
			place := geom.XYZOf(r3.Add(subject, offset)).Round(2)
			throw := r3.Norm(offset)
			if throw == 0 {
				continue
			}
			_, free := view.Cast(subject, r3.Unit(offset), throw+gap)
			if free >= throw+gap {
				return place
			}
			if free-gap > r3.Norm(best) {
				best = r3.Scale((free-gap)/throw, offset)
			}
		}
	}
	return geom.XYZOf(r3.Add(subject, best)).Round(2)
}

// FreeAddress returns where a new follow spot with some slots can be patched: after the other heads, in a universe
// that has no drone and no fixture of the rig. A universe is sent whole, so a gap between fixtures will not do.
func (s *Show) FreeAddress(slots int) (universe, address int) {
	const footprint = 32 // slots left for each head, since we drive only a few of its channels
	limits := dmx.SettingLimits()
	lastSlot := int(limits.Address.Max)
	universes := int(limits.Universe.Max)
	used := map[int]int{} // how many slots are taken, by universe
	for _, h := range s.Output.Heads {
		used[h.Universe] = max(used[h.Universe], h.Address-1+max(footprint, h.Slots()))
	}
	for _, p := range s.Scene.Base.Patch {
		used[p.Universe] = lastSlot
	}
	stream := s.Stream()
	for drone := range s.Fleet.Count {
		universe, _ = stream.Place(drone)
		used[universe] = lastSlot
	}
	if heads := s.Output.Heads; len(heads) > 0 {
		universe = heads[len(heads)-1].Universe
	}
	for range universes {
		if used[universe]+slots <= lastSlot {
			break
		}
		universe = universe%universes + 1
	}
	return universe, used[universe] + 1
}
