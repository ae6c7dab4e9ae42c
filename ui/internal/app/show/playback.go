package show

import (
	"cmp"
	"errors"
	"slices"

	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/ruler"
)

// maxTakes is what one channel can select.
const maxTakes = 255

// The accepted times of playback.
var (
	Waits   = setting.Range{Max: 60, Unit: "s"}
	Delays  = setting.Range{Max: 2000, Unit: "ms"}
	Offsets = setting.Range{Min: -86400, Max: 86400, Unit: "s"}
)

// Playback is how takes are played.
type Playback struct {
	Takes     []string `toml:"takes" comment:"the sequences and files that a console selects, from 1"`
	Loop      bool     `toml:"loop"`
	PreRoll   float64  `toml:"pre_roll" comment:"s for which the first pose is held"`
	Music     string   `toml:"music" comment:"a WAV, MP3, Ogg Vorbis or FLAC file"`
	CountIn   float64  `toml:"count_in" comment:"s of clicks before the music"`
	Delay     float64  `toml:"sound_delay" comment:"ms by which the music and the clicks are late, to match a late picture"`
	Offset    float64  `toml:"timecode_offset" comment:"s by which a take runs later than its start timecode"`
	Freewheel float64  `toml:"freewheel" comment:"s for which a take runs on once timecode is lost"`

	FrameRate ruler.FrameRate `toml:"frame_rate" comment:"in which timecode is shown and sent: 24, 25, 29.97 (drop-frame) or 30"`
}

func (p Playback) validate() error {
	return cmp.Or(
		setting.Each("takes", p.Takes, maxTakes, func(path string) error {
			if path == "" {
				return errors.New("name a file")
			}
			return nil
		}),
		Waits.Check("pre_roll", p.PreRoll),
		Waits.Check("count_in", p.CountIn),
		Delays.Check("sound_delay", p.Delay),
		Offsets.Check("timecode_offset", p.Offset),
		Waits.Check("freewheel", p.Freewheel),
		checkFrameRate(p.FrameRate),
	)
}

func checkFrameRate(rate ruler.FrameRate) error {
	if !slices.Contains(ruler.FrameRates, rate) {
		return setting.Errorf("frame_rate", "%v is not a rate of timecode; use 24, 25, 29.97 or 30", rate)
	}
	return nil
}
