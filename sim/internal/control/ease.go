package control

// Ease follows a target as a critically damped spring does: it starts and ends gently, never
// overshoots, and comes to rest exactly.
type Ease struct {
	Value float64
	ahead float64 // the first of two lags in series
}

// EaseAt returns an Ease at rest.
func EaseAt(value float64) Ease { return Ease{value, value} }

// Follow advances by dt seconds. A step in the target is 90% done after 3.9/gain seconds.
func (e *Ease) Follow(target, gain, dt float64) float64 {
	if e.Value == target && e.ahead == target {
		return target
	}
	return e.FollowBy(target, EaseShare(gain, dt))
}

// EaseShare returns what [Ease.FollowBy] needs for a gain and a step.
func EaseShare(gain, dt float64) float64 { return gain * dt / (1 + gain*dt) }

// FollowBy is [Ease.Follow] with its division done beforehand.
func (e *Ease) FollowBy(target, share float64) float64 {
	ahead := e.ahead + (target-e.ahead)*share
	value := e.Value + (ahead-e.Value)*share
	if a, b := target-value, target-ahead; a*a+b*b < 1e-14 {
		ahead, value = target, target
	}
	e.Value, e.ahead = value, ahead
	return value
}
