package scene

// Weather is how much there is of each kind, from 0 to 1. It shows in the lit picture, and to no other sensor.
type Weather struct {
	Rain, Snow, Leaves, Dust, Fog float64 // in the air
	Wet, FallenSnow, FallenLeaves float64 // on what faces the open sky
}

// Moves reports whether any of it falls or blows.
func (w Weather) Moves() bool { return max(w.Rain, w.Snow, w.Leaves, w.Dust) > 0 }

// Lies reports whether any of it is on the ground.
func (w Weather) Lies() bool { return max(w.Wet, w.FallenSnow, w.FallenLeaves) > 0 }
