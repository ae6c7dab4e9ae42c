package take

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const (
	defaultFocus = 5 // m

	wholeTurn = 2 * math.Pi
	// turnSlack lets 6.28318 rad pass for a whole turn, but not 359.99°.
	turnSlack = 1e-5 // rad
	// quickestTurn is the least time for a whole turn. A quicker step from 360° to 0° is a log that wraps.
	quickestTurn = 0.1 // s
)

// angles are the airframe's roll, pitch and yaw, and then the camera's, in radians.
type angles [6]float64

func (a angles) applyTo(p *sim.Pose) {
	p.Attitude = geom.FromEuler(a[0], a[1], a[2])
	p.Camera = geom.FromEuler(a[3], a[4], a[5])
}

// tableRow is a sample, with its angles as they were written.
type tableRow struct {
	sample
	angles angles
	// wrapped marks bare radians within half a turn of 0, as we export them. There -π and π are one direction.
	wrapped [len(angles{})]bool
}

// readRow fills what a row lacks: level, facing upstage, white, with the camera as the airframe.
func readRow(row files.Row, columns []files.Column, clock tableClock) (r tableRow, err error) {
	if r.Time, err = clock.seconds(row); err != nil {
		return r, err
	}
	if err := checkRow(row, columns); err != nil {
		return r, err
	}
	or := func(column int, fallback float64) float64 {
		if math.IsNaN(row.Values[column]) {
			return fallback
		}
		return row.Values[column]
	}
	r.angles = angles{0, 0, math.Pi / 2}
	if q := row.Values[quaternionColumn:colourColumn]; !math.IsNaN(q[0]) {
		if floats.Norm(q, 2) < 1e-3 {
			return r, errors.New("the quaternion is zero, which is no rotation; level is qw = 1")
		}
		rotation := geom.Rotation{Real: q[0], Imag: q[1], Jmag: q[2], Kmag: q[3]}
		r.angles[0], r.angles[1], r.angles[2] = rotation.Unit().Euler()
	}
	const axes = cameraColumn - attitudeColumn
	for i := range r.angles {
		column := attitudeColumn + i
		r.angles[i] = or(column, r.angles[i%axes])
		r.wrapped[i] = row.Units[column] == "" && math.Abs(r.angles[i]) < math.Pi+turnSlack
		if i >= axes && math.IsNaN(row.Values[column]) {
			r.wrapped[i] = r.wrapped[i-axes]
		}
	}
	r.angles.applyTo(&r.Pose)
	r.Position = geom.XYZ(row.Values[positionColumn:]).Vec()
	r.Velocity = r3.Vec{X: or(velocityColumn, 0), Y: or(velocityColumn+1, 0), Z: or(velocityColumn+2, 0)}
	r.FOV = or(fovColumn, math.Pi/2)
	r.Focus = or(focusColumn, defaultFocus)
	for i := range r.Colour {
		r.Colour[i] = uint8(or(colourColumn+i, 255) + 0.5)
	}
	return r, nil
}

func checkRow(row files.Row, columns []files.Column) error {
	for i := positionColumn; i < droneColumn; i++ {
		value := row.Values[i]
		if math.IsNaN(value) {
			continue
		}
		bareAngle := attitudeColumn <= i && i <= fovColumn && row.Units[i] == ""
		if bareAngle && math.Abs(value) > wholeTurn+0.01 {
			return fmt.Errorf("%s: %s is too large for radians; name the column \"%[1]s [deg]\" or \"%[1]s [rad]\"",
				columns[i].Name, setting.Format(value))
		}
		accepted := setting.Range{Min: -farthest, Max: farthest}
		if i >= colourColumn {
			accepted = setting.Range{Max: 255}
		}
		if err := accepted.Check(columns[i].Name, value); err != nil {
			return err
		}
	}
	return nil
}

// turn is how the angles move from one row to the next: the short way, unless a step is a whole turn or more.
type turn struct {
	from, to *tableRow
	steps    angles
	parts    int // that it must be cut into, since playback goes the short way between samples
}

func turnBetween(from, to *tableRow) turn {
	const longestPart = math.Pi / 12 // rad
	t := turn{from: from, to: to, parts: 1}
	quick := to.Time-from.Time < quickestTurn
	for i := range t.steps {
		step := to.angles[i] - from.angles[i]
		size := math.Abs(step)
		wraps := from.wrapped[i] && to.wrapped[i] || quick && size < wholeTurn+0.01
		if size < wholeTurn-turnSlack || wraps || to.Time == from.Time {
			t.steps[i] = geom.WrapAngle(step)
			continue
		}
		t.steps[i] = step
		t.parts = max(t.parts, int(math.Ceil(size/longestPart)))
	}
	return t
}

// after returns the sample after some of the parts.
func (t turn) after(parts int) sample {
	share := float64(parts) / float64(t.parts)
	s := sample{geom.Lerp(t.from.Time, t.to.Time, share), t.from.Toward(t.to.Pose, share)}
	now := t.from.angles
	floats.AddScaled(now[:], share, t.steps[:])
	now.applyTo(&s.Pose)
	return s
}
