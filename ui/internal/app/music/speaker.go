// Package music plays a track in step with a playhead.
package music

import (
	"io"
	"time"

	"github.com/ebitengine/oto/v3"
)

// buffer is the sound that the device holds.
const buffer = 40 * time.Millisecond

// Speaker is the computer's audio output. A process can open only one.
type Speaker struct {
	mixer    mixer
	player   *oto.Player
	sounding bool // at the last call of Follow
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

// Follow keeps the sound a delay behind a playhead. Call it many times a second, from one goroutine at a time.
func (s *Speaker) Follow(head Playhead, delay time.Duration) {
	starting := !s.sounding && !head.silent()
	s.sounding = !head.silent()
	if starting && delay < s.ahead() { // the silence that waits in the player would hold up the first sound
		s.player.Pause()
		_, _ = s.player.Seek(0, io.SeekCurrent) // which the mixer never refuses
		defer s.player.Play()
	}
	s.mixer.follow(time.Now(), head, s.ahead(), delay)
}

// ahead returns the time until the mixer's next frame is heard.
func (s *Speaker) ahead() time.Duration {
	return buffer + time.Duration(s.player.BufferedSize()/frameSize)*time.Second/outputRate
}
