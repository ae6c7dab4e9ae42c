package music

import (
	"encoding/binary"
	"math"
	"sync"
	"time"
)

const (
	outputRate = 48000 // frames a second
	frameSize  = 8     // two channels of float32
)

// mixer makes the sound, a little ahead of what is heard.
type mixer struct {
	past past // belongs to the caller of follow

	mu      sync.Mutex
	head    Playhead // of the next frame
	stray   float64  // s by which it has lately been behind, on average
	clicked float64  // the click of the count-in that was last begun; 0 for none
	ringing int      // frames of that which are still to come
}

// follow corrects the mixer if it has strayed. Its next frame will be heard some time ahead, and should then be
// behind the playhead by a delay.
func (m *mixer) follow(now time.Time, head Playhead, ahead, delay time.Duration) {
	const (
		jitter    = 0.04  // s by which one reading may be wrong, since the device takes its sound in lumps
		tolerance = 0.008 // s, for the average of the readings
		weight    = 0.05  // of the newest reading in that average
	)
	m.past.note(now, head)
	want := m.past.at(now.Add(ahead - delay))
	m.mu.Lock()
	defer m.mu.Unlock()
	behind := (want.Time-m.head.Time)/max(1, want.Rate) + m.head.Wait - want.Wait
	if m.head.silent() || want.silent() || math.Abs(behind) >= jitter {
		m.head = want
		m.stray = 0
		return
	}
	want.Time = m.head.Time
	want.Wait = m.head.Wait
	m.head = want
	m.stray += weight * (behind - m.stray)
	if math.Abs(m.stray) > tolerance && m.head.Wait == 0 {
		m.head.Time += m.stray * max(1, want.Rate)
		m.stray = 0
	}
}

func (m *mixer) Read(b []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	size := len(b) / frameSize * frameSize
	for at := 0; at < size; at += frameSize {
		click := m.nextClick()
		for channel := range 2 {
			level := click
			if !m.head.silent() && m.head.Wait == 0 {
				level = m.head.Track.At(m.head.Time, channel)
			}
			binary.LittleEndian.PutUint32(b[at+4*channel:], math.Float32bits(float32(level)))
		}
		m.head.advance(1.0 / outputRate)
	}
	return size, nil
}

// Seek lets a player drop the sound that it holds. Only follow moves the mixer.
func (*mixer) Seek(int64, int) (int64, error) { return 0, nil }

// nextClick returns the count-in's level in the next frame. A click sounds whole even if its time has passed, as
// that of the first mostly has: it is due as play is pressed, when the sound for that moment has long been made.
func (m *mixer) nextClick() float64 {
	const pitch, decay, length = 1000, 80, outputRate / 10 // Hz, 1/s, frames
	due := m.head.click()
	if anew := m.head.silent() || m.head.Wait > m.clicked+0.5; anew { // a small step back must not repeat a click
		m.clicked = 0
	}
	if due > 0 && (m.clicked == 0 || due < m.clicked) {
		m.ringing = length
		m.clicked = due
	}
	if m.ringing == 0 {
		return 0
	}
	since := float64(length-m.ringing) / outputRate
	m.ringing--
	return 0.5 * math.Exp(-decay*since) * math.Sin(2*math.Pi*pitch*since)
}
