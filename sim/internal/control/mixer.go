package control

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/hardware"
)

// Thruster is a motor or a booster, as an autopilot sees it.
type Thruster struct {
	*hardware.Jet
	Input   int     // its first command
	Least   float64 // N: a motor's idle, or what a booster gives when it is lit
	Booster bool
}

// mixer shares a thrust and a torque out among the thrusters.
type mixer struct {
	shares   []share
	vectored bool // there are gimbals
	plain    bool // there are neither gimbals nor boosters
	yaws     bool // a lone engine on a gimbal cannot
}

// row is the newtons of one force for each newton of total thrust, and for each N·m about each axis.
type row struct {
	collective float64
	torque     r3.Vec
}

func (r *row) tilt(torque r3.Vec) float64 { return r.torque.X*torque.X + r.torque.Y*torque.Y }

// share is one thruster's part of the mixer.
type share struct {
	row
	perCollective, perFull float64 // reciprocals
	min, max               float64 // N
	Thruster
	sideways [2]row // of the forces that its gimbal's angles give
}

// pseudoInverse returns, for each column of effect, how much of it gives one unit of each row. Each column
// is used in proportion to its capacity. It fails if the rows cannot be set separately.
func pseudoInverse(effect [][]float64, capacity []float64, rows int) (*mat.Dense, bool) {
	if len(effect) < rows {
		return nil, false
	}
	scaled, identity := mat.NewDense(rows, len(effect), nil), mat.NewDense(rows, rows, nil)
	scaled.Apply(func(i, j int, _ float64) float64 { return effect[j][i] * math.Sqrt(capacity[j]) }, scaled)
	for i := range rows {
		identity.Set(i, i, 1)
	}
	var svd mat.SVD
	if !svd.Factorize(scaled, mat.SVDThin) || svd.Rank(1e-7) < rows {
		return nil, false
	}
	var inverse mat.Dense
	svd.SolveTo(&inverse, identity, rows)
	inverse.Apply(func(j, _ int, v float64) float64 { return v * math.Sqrt(capacity[j]) }, &inverse)
	return &inverse, true
}

// newMixer inverts the matrix that maps forces to total thrust, and to torque about a centre. A gimbal adds
// two forces across its thruster's axis.
func newMixer(thrusters []Thruster, centre r3.Vec) (mixer, error) {
	var effect [][]float64
	var capacity []float64
	var rows []*row
	m := mixer{shares: make([]share, len(thrusters)), plain: true}
	add := func(r *row, t Thruster, direction r3.Vec, most float64) {
		torque := r3.Sub(t.TorqueAlong(direction), r3.Cross(centre, direction))
		effect = append(effect, []float64{direction.Z, torque.X, torque.Y, torque.Z})
		capacity = append(capacity, most)
		rows = append(rows, r)
		m.yaws = m.yaws || math.Abs(torque.Z) > 1e-9
	}
	for i, t := range thrusters {
		s := &m.shares[i]
		s.Thruster, s.max, s.perFull = t, t.Thrust, 1/t.Thrust
		m.plain = m.plain && !t.Booster && t.Gimbal == nil
		if !t.Booster {
			s.min = t.Least
		}
		add(&s.row, t, t.Direction(), t.Thrust)
		for axis := 0; t.Gimbal != nil && axis < 2; axis++ {
			m.vectored = true
			add(&s.sideways[axis], t, r3.Cross(r3.Unit(t.Gimbal.Axes[axis].Vec()), t.Direction()),
				t.Thrust*math.Sin(geom.Radians(t.Gimbal.Range[axis])))
		}
	}
	axes := 4
	if m.vectored && !m.yaws {
		axes = 3
	}
	inverse, ok := pseudoInverse(effect, capacity, axes)
	if !ok {
		return m, errors.New("the motors cannot control thrust, roll, pitch and yaw separately; " +
			"check their places, and that their twists differ in sign")
	}
	for i, r := range rows {
		var v [4]float64
		copy(v[:], inverse.RawRowView(i))
		*r = row{v[0], r3.Vec{X: v[1], Y: v[2], Z: v[3]}}
	}
	for i := range m.shares {
		m.shares[i].perCollective = 1 / m.shares[i].collective
		if m.shares[i].collective < 1e-6 {
			return m, errors.New("it cannot hover level with every motor pushing; check that they point up and surround the centre of mass")
		}
	}
	return m, nil
}

// mix writes each thruster's force along its axis to out. When they cannot give everything, yaw is given up
// first, then total thrust, and roll and pitch last.
func (m *mixer) mix(thrust float64, torque r3.Vec, out []float64) {
	fits := true
	for i := range m.shares {
		s := &m.shares[i]
		out[i] = s.collective*thrust + r3.Dot(s.torque, torque)
		fits = fits && s.min <= out[i] && out[i] <= s.max
	}
	if !fits {
		m.ration(thrust, torque, out)
	}
}

func (m *mixer) ration(thrust float64, torque r3.Vec, out []float64) {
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
	for i := range m.shares {
		s := &m.shares[i]
		out[i] = s.collective*thrust + s.tilt(torque)
		if extra := s.torque.Z * torque.Z; out[i]+yaw*extra > s.max && extra > 0 {
			yaw = (s.max - out[i]) / extra
		} else if out[i]+yaw*extra < s.min && extra < 0 {
			yaw = (s.min - out[i]) / extra
		}
	}
	yaw = geom.Clamp(yaw, 0, 1)
	for i := range m.shares {
		out[i] += yaw * m.shares[i].torque.Z * torque.Z
	}
}

// room returns the total thrusts at which every thruster can give its part of the roll and pitch torque.
func (m *mixer) room(torque r3.Vec) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	for i := range m.shares {
		s := &m.shares[i]
		low = geom.AtLeast(low, (s.min-s.tilt(torque))*s.perCollective)
		high = geom.AtMost(high, (s.max-s.tilt(torque))*s.perCollective)
	}
	return low, high
}

// thrustForYaw returns the least total thrust that leaves room for a yaw torque.
func (m *mixer) thrustForYaw(torque float64) (thrust float64) {
	for i := range m.shares {
		s := &m.shares[i]
		thrust = max(thrust, (s.min-s.torque.Z*torque)*s.perCollective)
	}
	return thrust
}

// authority returns the torque about one axis that can be given while hovering at a weight.
func (m *mixer) authority(axis r3.Vec, weight float64) float64 {
	most := math.Inf(1)
	for _, s := range m.shares {
		hover := s.collective * weight
		most = min(most, max(1e-9, min(hover-s.min, s.max-hover))/math.Abs(r3.Dot(s.torque, axis)))
		for i := 0; s.Gimbal != nil && i < 2; i++ {
			push := max(1e-9, hover*math.Tan(geom.Radians(s.Gimbal.Range[i])))
			most = min(most, push/math.Abs(r3.Dot(s.sideways[i].torque, axis)))
		}
	}
	return most
}

// duty returns the command at which a motor gives a force.
func (s *share) duty(force float64) float64 { return math.Sqrt(geom.Clamp(force*s.perFull, 0, 1)) }

// command writes what gives a force along the axis, and the thruster's share of a torque across it. A booster
// that cannot burn so low is pulsed, and owed is the newtons that it is behind by.
func (s *share) command(commands []float64, force float64, torque r3.Vec, owed *float64) {
	own := commands[s.Input:]
	if s.Gimbal != nil {
		along, angles := max(force, 1e-9), own[1:]
		if s.Booster {
			angles = own[2:]
		}
		for i, r := range s.sideways {
			span := geom.Radians(s.Gimbal.Range[i])
			across := r.collective*force*s.perCollective + r3.Dot(r.torque, torque)
			angles[i] = geom.Clamp(math.Atan2(across, along)/span, -1, 1)
			force /= math.Cos(angles[i] * span)
		}
	}
	if !s.Booster {
		own[0] = s.duty(force)
		return
	}
	own[0], own[1] = 0, geom.Clamp((force-s.Least)/(s.max-s.Least), 0, 1)
	if *owed+min(force, s.Least) >= s.Least/2 {
		own[0] = 1
	}
	*owed += min(force, s.Least) - own[0]*s.Least
}
