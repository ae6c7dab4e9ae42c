package take

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// salvage gathers the blocks of a file, and works out what its damaged parts held.
type salvage struct {
	take     Take
	nameless bool // the header is lost
	mended   bool // the first line or the end had a flipped bit, or the header

	holes       int   // damaged parts so far
	holesBefore []int // the first block of each track
	holesAtLast []int // before the latest block of each track
	losses      []loss
	startLost   bool // there is a hole before every block
	endLost     bool // there is a hole after every block, or no end
}

// loss is a time for which a drone has no poses.
type loss struct {
	from, to int64 // ticks
	drone    int
}

func newSalvage(h header) *salvage {
	s := &salvage{take: Take{Timecode: h.Timecode}, nameless: h.Drones == nil}
	for _, name := range h.Drones {
		s.addTrack(name)
	}
	return s
}

func (s *salvage) addTrack(name string) {
	s.take.tracks = append(s.take.tracks, track{name: name})
	s.holesBefore = append(s.holesBefore, 0)
	s.holesAtLast = append(s.holesAtLast, 0)
}

// read steps over damage a byte at a time, since a damaged length cannot say where the next record is.
func (s *salvage) read(data []byte) {
	inHole := false
	begun := false
	for len(data) > 0 && !isEnd(data) {
		drone, b, size := readBlock(data)
		if size == 0 || !s.fits(drone, b) {
			inHole = true
			data = data[max(1, size):]
			continue
		}
		if inHole {
			s.holes++
			s.startLost = s.startLost || !begun
		}
		s.add(drone, b)
		inHole = false
		begun = true
		data = data[size:]
	}
	s.endLost = inHole || len(data) == 0
	s.mended = s.mended || len(data) > 0 && !bytes.HasPrefix(data, ending)
	if inHole && len(data) > 0 { // a file that only stops was cut off, which is no hole
		s.holes++
	}
}

func isEnd(data []byte) bool {
	return bytes.HasPrefix(data, ending) || len(data) == len(ending) && startsNearly(data, ending)
}

// fits reports whether a block can be the next of a drone.
func (s *salvage) fits(drone int, b block) bool {
	if drone >= len(s.take.tracks) {
		return s.nameless
	}
	blocks := s.take.tracks[drone].blocks
	return blocks == nil || b.first >= blocks[len(blocks)-1].last
}

func (s *salvage) add(drone int, b block) {
	for len(s.take.tracks) <= drone {
		s.addTrack(fmt.Sprintf("Drone %d", len(s.take.tracks)+1))
	}
	track := &s.take.tracks[drone]
	if track.blocks == nil {
		s.holesBefore[drone] = s.holes
	} else if before := track.blocks[len(track.blocks)-1]; s.holesAtLast[drone] < s.holes && !b.follows(before) {
		s.losses = append(s.losses, loss{before.last, b.first, drone})
	}
	s.holesAtLast[drone] = s.holes
	track.blocks = append(track.blocks, b)
}

// finish returns the take, or nil if it has no pose, and a notice of all that was amiss.
func (s *salvage) finish(path string) (*Take, string) {
	whole := Take{tracks: slices.DeleteFunc(slices.Clone(s.take.tracks), track.isEmpty)}
	if whole.Drones() == 0 {
		return nil, ""
	}
	start, end := whole.Span()
	if s.holes > 0 {
		s.findLostEnds(ticks(start), ticks(end))
	}
	notice := s.notice(path, end)
	s.fillEmptyTracks(start)
	return &s.take, notice
}

func (t track) isEmpty() bool { return t.blocks == nil }

// findLostEnds notes the drones that begin late after a hole, or end early before one.
func (s *salvage) findLostEnds(start, end int64) {
	if s.startLost {
		start = 0
	}
	for drone, track := range s.take.tracks {
		if track.isEmpty() {
			s.losses = append(s.losses, loss{start, end, drone})
			continue
		}
		if first := track.blocks[0].first; first > start && s.holesBefore[drone] > 0 {
			s.losses = append(s.losses, loss{start, first, drone})
		}
		if last := track.blocks[len(track.blocks)-1].last; last < end && s.holesAtLast[drone] < s.holes {
			s.losses = append(s.losses, loss{last, end, drone})
		}
	}
}

// fillEmptyTracks stands a drone that has no pose left at the origin, so that those after it keep their
// numbers, and so their DMX addresses.
func (s *salvage) fillEmptyTracks(start float64) {
	tracks := s.take.tracks
	for tracks[len(tracks)-1].isEmpty() {
		tracks = tracks[:len(tracks)-1]
	}
	still := sim.Pose{Attitude: geom.Identity(), Camera: geom.Identity(), FOV: math.Pi / 2}
	for i, track := range tracks {
		if track.isEmpty() {
			tracks[i] = path{{start, still}}.packed(track.name)
		}
	}
	s.take.tracks = tracks
}

func (s *salvage) notice(path string, end float64) string {
	lost := s.lostTimes()
	if s.nameless {
		lost = slices.Insert(lost, 0, "the names and the timecode")
	}
	switch {
	case lost != nil && s.endLost:
		lost = append(lost, fmt.Sprintf("anything after %.3f s", end))
	case s.endLost:
		return fmt.Sprintf("%s was cut off or damaged. Its first %.1f s play.", path, end)
	}
	switch {
	case lost != nil:
		return fmt.Sprintf("%s is damaged. Lost: %s. The rest plays.", path, strings.Join(lost, "; "))
	case s.mended || s.holes > 0:
		return fmt.Sprintf("%s is damaged, but no time is missing from it.", path)
	}
	return ""
}

// lostTimes describes the first few losses. Those that overlap are told as one.
func (s *salvage) lostTimes() (times []string) {
	const mostTold = 5
	losses := s.losses
	slices.SortStableFunc(losses, func(a, b loss) int { return cmp.Compare(a.from, b.from) })
	for len(losses) > 0 && len(times) < mostTold {
		joined := losses[0]
		drones := map[int]bool{}
		for ; len(losses) > 0 && losses[0].from <= joined.to; losses = losses[1:] {
			joined.to = max(joined.to, losses[0].to)
			drones[losses[0].drone] = true
		}
		times = append(times, s.describe(joined, len(drones)))
	}
	if len(losses) > 0 {
		last := slices.MaxFunc(losses, func(a, b loss) int { return cmp.Compare(a.to, b.to) })
		times = append(times, fmt.Sprintf("more parts up to %.3f s", float64(last.to)/ticksPerSecond))
	}
	return times
}

func (s *salvage) describe(l loss, drones int) string {
	span := fmt.Sprintf("%.3f to %.3f s", float64(l.from)/ticksPerSecond, float64(l.to)/ticksPerSecond)
	switch {
	case drones > 1:
		return fmt.Sprintf("%s of %d drones", span, drones)
	case len(s.take.tracks) > 1:
		return span + " of " + s.take.tracks[l.drone].name
	}
	return span
}
