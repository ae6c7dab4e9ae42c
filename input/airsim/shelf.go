package airsim

import (
	"sync"

	"drone-sim/sim/sensor"
)

// flatPictures are reused, since collecting one for each call would disturb the stream's pacing.
var flatPictures = sync.Pool{New: func() any { return new(sensor.Picture) }}

// shelf keeps lit pictures between calls. A pool would let the collector take their shadows, which are slow to make.
type shelf struct {
	mutex    sync.Mutex
	pictures []*sensor.Picture // as many as were ever drawn at once
}

func (s *shelf) take() *sensor.Picture {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.pictures) == 0 {
		return new(sensor.Picture)
	}
	last := s.pictures[len(s.pictures)-1]
	s.pictures = s.pictures[:len(s.pictures)-1]
	return last
}

func (s *shelf) put(p *sensor.Picture) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pictures = append(s.pictures, p)
}
