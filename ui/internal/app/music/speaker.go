// Package music plays a track in step with a playhead.
package music

import (
	"encoding/binary"
	"math"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

const (
	outputRate = 48000 // frames a second
	frameSize  = 8     // two channels of float32
	buffer     = 40 * time.Millisecond
)

// Track gives the level of a channel at a time, in -1..1.
type Track interface {
	At(seconds float64, channel int) float64
}

// Playhead is what should be heard now. Times are in seconds.
type Playhead struct {
	Track   Track // nil for silence
	Time    float64
	Rate    float64 // at which Time runs once Wait is over; 0 is silent
	Wait    float64
	CountIn float64 // the last part of Wait, which has a click each second
}

// mixer makes the sound, a little ahead of what is heard.
type mixer struct {
	mu   sync.Mutex
	head Playhead // of the next frame
}

// follow corrects the mixer, which has run ahead by some seconds, if it has strayed audibly.
func (m *mixer) follow(want Playhead, ahead float64) {
	const tolerance = 0.04 // s
	want.advance(ahead)
	m.mu.Lock()
	defer m.mu.Unlock()
	if math.Abs(want.Time-m.head.Time)+math.Abs(want.Wait-m.head.Wait) < tolerance*max(1, want.Rate) {
		want.Time, want.Wait = m.head.Time, m.head.Wait
	}
	m.head = want
}

func (p *Playhead) advance(seconds float64) {
	waited := min(p.Wait, seconds)
	p.Wait, p.Time = p.Wait-waited, p.Time+(seconds-waited)*p.Rate
}

func (p *Playhead) level(channel int) float64 {
	const pitch, decay = 1000, 80 // Hz, 1/s
	switch {
	case p.Track == nil || p.Rate == 0 || math.Ceil(p.Wait) > p.CountIn:
		return 0
	case p.Wait > 0:
		since := math.Ceil(p.Wait) - p.Wait
		return 0.5 * math.Exp(-decay*since) * math.Sin(2*math.Pi*pitch*since)
	}
	return p.Track.At(p.Time, channel)
}

func (m *mixer) Read(b []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	size := len(b) / frameSize * frameSize
	for at := 0; at < size; at += frameSize {
		for channel := range 2 {
			binary.LittleEndian.PutUint32(b[at+4*channel:], math.Float32bits(float32(m.head.level(channel))))
		}
		m.head.advance(1.0 / outputRate)
	}
	return size, nil
}

// Speaker is the computer's audio output. A process can open only one.
type Speaker struct {
	mixer  mixer
	player *oto.Player
}

// OpenSpeaker waits for the audio device, and fails if there is none.
func OpenSpeaker() (*Speaker, error) {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: outputRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: buffer,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if device.Err() != nil {
		return nil, device.Err()
	}
	s := &Speaker{}
	s.player = device.NewPlayer(&s.mixer)
	s.player.SetBufferSize(int(2*buffer.Seconds()*outputRate) * frameSize)
	s.player.Play()
	return s, nil
}

// Follow keeps the sound at a playhead. Call it many times a second.
func (s *Speaker) Follow(head Playhead) {
	s.mixer.follow(head, float64(s.player.BufferedSize())/frameSize/outputRate+buffer.Seconds())
}
