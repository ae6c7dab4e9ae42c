package scene

import (
	"cmp"

	"drone-sim/sim/setting"
)

// Conditions are [Surroundings] as a person describes them. One that is nil is left as it was.
type Conditions struct {
	Hour        *float64      `toml:"hour,omitempty"`
	Fog         *float64      `toml:"fog,omitempty"`
	Haze        *float64      `toml:"haze,omitempty"`
	Fill        *float64      `toml:"fill,omitempty"`
	Floor       *MaterialName `toml:"floor,omitempty"`
	FloorColour *Colour       `toml:"floor_colour,omitempty"`
}

// ConditionRanges are the accepted ranges of [Conditions].
type ConditionRanges struct{ Hour, Fog, Haze, Fill setting.Range }

// ConditionLimits returns the accepted ranges.
func ConditionLimits() ConditionRanges {
	return ConditionRanges{
		Hour: setting.Range{Max: 24, Unit: "h"},
		Fog:  setting.Range{Max: 10000, Unit: "m"},
		Haze: setting.Range{Max: 1},
		Fill: setting.Range{Max: 2},
	}
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (c Conditions) Validate() error {
	limits := ConditionLimits()
	stated := c.Over(UsualSurroundings())
	if stated.Fog > 0 && stated.Fog < 1 {
		return setting.Errorf("fog", "is how far one can see: use 1 m or more, or 0 for clear air")
	}
	return cmp.Or(
		limits.Hour.Check("hour", stated.Hour),
		limits.Fog.Check("fog", stated.Fog),
		limits.Haze.Check("haze", stated.Haze),
		limits.Fill.Check("fill", stated.Fill),
		setting.OneOf("floor", *cmp.Or(c.Floor, new(plain)), MaterialNames()),
	)
}

// Over returns some surroundings with what it states in place of their own.
func (c Conditions) Over(s Surroundings) Surroundings {
	s.Hour = *cmp.Or(c.Hour, &s.Hour)
	s.Fog = *cmp.Or(c.Fog, &s.Fog)
	s.Haze = *cmp.Or(c.Haze, &s.Haze)
	s.Fill = *cmp.Or(c.Fill, &s.Fill)
	colour := *cmp.Or(c.FloorColour, &s.Floor.Colour)
	if c.Floor != nil {
		s.Floor = c.Floor.Material()
	}
	s.Floor.Colour = colour
	s.Floor.Tinted = false // the floor is no body
	return s
}

// Clone returns a copy that shares no memory with it.
func (c Conditions) Clone() Conditions {
	return Conditions{
		copied(c.Hour), copied(c.Fog), copied(c.Haze), copied(c.Fill), copied(c.Floor), copied(c.FloorColour),
	}
}

// copied returns a pointer to a shallow copy, or nil for nil.
func copied[T any](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}
