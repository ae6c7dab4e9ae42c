package airsim

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

// timeOfDay is how a client or the settings ask for the sun to move.
type timeOfDay struct {
	enabled  bool
	start    string // on the clocks at the origin; empty for the date of the time stamps
	summer   bool   // those clocks are an hour ahead
	speed    float64
	interval float64 // s
	moves    bool
}

func readTimeOfDay(o object) timeOfDay {
	t := timeOfDay{
		enabled:  read(o, "Enabled", false),
		start:    read(o, "StartDateTime", ""),
		summer:   read(o, "StartDateTimeDst", false),
		speed:    read(o, "CelestialClockSpeed", 1.0),
		interval: read(o, "UpdateIntervalSecs", 60.0),
		moves:    read(o, "MoveSun", true),
	}
	o.check(t.validate())
	return t
}

func (t timeOfDay) validate() error {
	if !t.enabled {
		return nil
	}
	if _, err := t.clock(); err != nil && t.start != "" {
		return setting.Errorf("StartDateTime", "%.40q is not a date; write it like \"2018-02-12 15:20:00\"", t.start)
	}
	return cmp.Or(
		setting.Range{Min: -1e6, Max: 1e6}.Check("CelestialClockSpeed", t.speed),
		setting.Range{Max: 1e9, Unit: "s"}.Check("UpdateIntervalSecs", t.interval),
	)
}

// clock reads the start as if it were in UTC. Its numbers need no leading zeros.
func (t timeOfDay) clock() (time.Time, error) {
	return time.Parse("2006-1-2 15:4:5", strings.TrimSpace(t.start))
}

// date returns the start, in seconds from 1970. The time zone is that of the origin's longitude and not this
// computer's, so that a run is the same anywhere.
func (t timeOfDay) date(origin sensor.Geo, seconds float64) float64 {
	if t.start == "" {
		return float64(epoch.Unix()) + seconds
	}
	hoursAhead := math.Round(origin.Longitude / 15)
	if t.summer {
		hoursAhead++
	}
	clock, _ := t.clock() // it has been validated
	return float64(clock.Unix()) - 3600*hoursAhead
}

// over returns a scene under that sun from a moment on. A sun that is not to move stays where it is.
func (t timeOfDay) over(was *scene.Scene, origin sensor.Geo, now *sensor.Moment) *scene.Scene {
	return resurrounded(was, func(around *scene.Surroundings) {
		almanac := scene.Almanac{Latitude: origin.Latitude, Longitude: origin.Longitude, Since: now.SceneTime()}
		switch {
		case !t.enabled:
			around.Almanac = nil
		case t.moves:
			almanac.Date = t.date(origin, now.Time)
			almanac.Speed = t.speed
			almanac.Interval = t.interval
			around.Almanac = &almanac
		case around.Almanac != nil:
			almanac.Date = around.Almanac.DateAt(now.SceneTime())
			around.Almanac = &almanac
		}
	})
}

func (s *server) setTimeOfDay(
	_ context.Context, enabled bool, start string, summer bool, speed, interval float64, moves bool,
) error {
	t := timeOfDay{enabled, start, summer, speed, interval, moves}
	if err := t.validate(); err != nil {
		return err
	}
	s.restage(func(all inventory) *scene.Scene { return t.over(all.Scene, s.Origin, all.Moment) })
	return nil
}

// rewindSun has the sun begin again from its start, once the time has.
func (s *server) rewindSun() {
	var almanac *scene.Almanac
	s.world(func(w *sim.World) { almanac = w.Scene().Surroundings().Almanac })
	if almanac == nil || almanac.Since == 0 { // so a reset seldom waits for a change of the scene
		return
	}
	s.restage(func(all inventory) *scene.Scene {
		return resurrounded(all.Scene, func(around *scene.Surroundings) {
			if around.Almanac != nil {
				around.Almanac = new(*around.Almanac)
				around.Almanac.Since = 0
			}
		})
	})
}
