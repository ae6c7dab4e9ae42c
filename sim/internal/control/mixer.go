package control

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/part"
)

// mixer shares a thrust and a torque out among the rotors.
type mixer []share

// share is one rotor's row of the mixer.
type share struct {
	collective float64 // N of this rotor per N of total thrust
	torque     r3.Vec  // N of this rotor per N·m about each axis
	min, max   float64 // N
}

// newMixer inverts the matrix that maps rotor thrusts to total thrust and torque.
func newMixer(rotors []*part.Rotor) (mixer, error) {
	const axes = 4 // thrust, roll, pitch, yaw
	errUncontrollable := errors.New("the rotors cannot control thrust, roll, pitch and yaw separately")
	if len(rotors) < axes {
		return nil, errUncontrollable
	}
	effect := mat.NewDense(axes, len(rotors), nil)
	for i, rotor := range rotors {
		load := rotor.LoadAt(1)
		effect.SetCol(i, []float64{load.Force.Z, load.Torque.X, load.Torque.Y, load.Torque.Z})
	}
	var svd mat.SVD
	if !svd.Factorize(effect, mat.SVDThin) || svd.Rank(1e-9) < axes {
		return nil, errUncontrollable
	}
	var inverse mat.Dense
	svd.SolveTo(&inverse, mat.NewDiagDense(axes, []float64{1, 1, 1, 1}), axes)

	m := make(mixer, len(rotors))
	for i, rotor := range rotors {
		row := inverse.RawRowView(i)
		if row[0] <= 0 {
			return nil, errUncontrollable
		}
		m[i] = share{
			collective: row[0],
			torque:     r3.Vec{X: row[1], Y: row[2], Z: row[3]},
			min:        rotor.ThrustAt(rotor.Min),
			max:        rotor.ThrustAt(rotor.Max),
		}
	}
	return m, nil
}

// mix writes each rotor's thrust to out. When the rotors cannot give everything, yaw is given up
// first, then total thrust, and roll and pitch last.
func (m mixer) mix(thrust float64, torque r3.Vec, out []float64) {
	low, high := m.room(torque)
	if low > high {
		// The room shrinks no faster than linearly with the torque, so this much of it always fits.
		idle, full := m.room(r3.Vec{})
		fits := (full - idle) / (full - idle + low - high)
		torque.X, torque.Y = fits*torque.X, fits*torque.Y
		low, high = m.room(torque)
	}
	thrust = geom.Clamp(thrust, low, high)

	yaw := 1.0 // share of the yaw torque that fits
	for i := range m {
		s := &m[i]
		out[i] = s.collective*thrust + s.tilt(torque)
		if extra := s.torque.Z * torque.Z; out[i]+yaw*extra > s.max && extra > 0 {
			yaw = (s.max - out[i]) / extra
		} else if out[i]+yaw*extra < s.min && extra < 0 {
			yaw = (s.min - out[i]) / extra
		}
	}
	yaw = geom.Clamp(yaw, 0, 1)
	for i := range m {
		out[i] += yaw * m[i].torque.Z * torque.Z
	}
}

// room returns the total thrusts at which every rotor can give its part of the roll and pitch torque.
func (m mixer) room(torque r3.Vec) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	for i := range m {
		s := &m[i]
		low = max(low, (s.min-s.tilt(torque))/s.collective)
		high = min(high, (s.max-s.tilt(torque))/s.collective)
	}
	return low, high
}

// thrustForYaw returns the least total thrust that leaves room for a yaw torque.
func (m mixer) thrustForYaw(torque float64) (thrust float64) {
	for i := range m {
		thrust = max(thrust, (m[i].min-m[i].torque.Z*torque)/m[i].collective)
	}
	return thrust
}

func (s *share) tilt(torque r3.Vec) float64 { return s.torque.X*torque.X + s.torque.Y*torque.Y }
