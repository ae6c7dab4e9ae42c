package geom

import (
	"math"

	"gonum.org/v1/gonum/num/quat"
	"gonum.org/v1/gonum/spatial/r3"
)

// Rotation is a unit quaternion. As an attitude it turns body vectors into world vectors.
// The zero value is not a rotation: start from [Identity] or [FromEuler].
type Rotation quat.Number

// Identity returns the attitude that is level and faces +X.
func Identity() Rotation { return Rotation{Real: 1} }

// FromEuler returns Rz(yaw)·Ry(pitch)·Rx(roll). Positive roll is right side down, positive pitch is
// nose down, and positive yaw turns left.
func FromEuler(roll, pitch, yaw float64) Rotation {
	sr, cr := math.Sincos(roll / 2)
	sp, cp := math.Sincos(pitch / 2)
	sy, cy := math.Sincos(yaw / 2)
	return Rotation{
		Real: cr*cp*cy + sr*sp*sy,
		Imag: sr*cp*cy - cr*sp*sy,
		Jmag: cr*sp*cy + sr*cp*sy,
		Kmag: cr*cp*sy - sr*sp*cy,
	}
}

// FromDegrees is [FromEuler] for roll, pitch and yaw as a person types them.
func FromDegrees(angles XYZ) Rotation {
	return FromEuler(Radians(angles[0]), Radians(angles[1]), Radians(angles[2]))
}

// smallTurn is the square of an angle, in radians, up to which [fromSmall] is exact to 1e-13. A physics step turns by less.
const smallTurn = 1e-3

// FromVector returns the rotation about v by |v| radians.
func FromVector(v r3.Vec) Rotation {
	squared := r3.Norm2(v)
	if squared <= smallTurn {
		return fromSmall(v, squared)
	}
	angle := math.Sqrt(squared)
	sin, cos := math.Sincos(angle / 2)
	scale := sin / angle
	return Rotation{Real: cos, Imag: scale * v.X, Jmag: scale * v.Y, Kmag: scale * v.Z}
}

// fromSmall is [FromVector] by a series, given |v|².
func fromSmall(v r3.Vec, squared float64) Rotation {
	scale := 0.5 - squared*(1.0/48-squared*(1.0/3840))
	return Rotation{Real: 1 - squared*(1.0/8-squared*(1.0/384)), Imag: scale * v.X, Jmag: scale * v.Y, Kmag: scale * v.Z}
}

// Facing returns the attitude with no roll whose nose points along v.
func Facing(v r3.Vec) Rotation {
	return FromEuler(0, math.Atan2(-v.Z, Length(Flat(v))), math.Atan2(v.Y, v.X))
}

// Euler is the inverse of [FromEuler], with pitch in -π/2..π/2. Straight up or down, where roll and
// yaw share an axis, roll is 0.
func (r Rotation) Euler() (roll, pitch, yaw float64) {
	forward, left := r.Apply(r3.Vec{X: 1}), r.Apply(r3.Vec{Y: 1})
	level := Length(Flat(forward))
	pitch = math.Atan2(-forward.Z, level)
	if level < 1e-7 {
		return 0, pitch, math.Atan2(-left.X, left.Y)
	}
	return math.Atan2(left.Z, r.Up().Z), pitch, math.Atan2(forward.Y, forward.X)
}

// Degrees is the inverse of [FromDegrees].
func (r Rotation) Degrees() XYZ {
	roll, pitch, yaw := r.Euler()
	return XYZ{Degrees(roll), Degrees(pitch), Degrees(yaw)}
}

// Vector is the inverse of [FromVector]: the axis times the angle, the short way round.
func (r Rotation) Vector() r3.Vec {
	squared := r3.Norm2(r.axis())
	if squared == 0 {
		return r3.Vec{}
	}
	// Between two physics steps the turn is small, and there the arctangent's series is exact to 1e-16.
	if tt := squared / (r.Real * r.Real); tt < 1e-3 {
		return r3.Scale(2/r.Real*(1-tt*(1.0/3-tt*(1.0/5-tt*(1.0/7-tt*(1.0/9))))), r.axis())
	}
	sin := math.Sqrt(squared)
	angle := 2 * math.Atan2(sin, math.Abs(r.Real))
	return r3.Scale(math.Copysign(angle, r.Real)/sin, r.axis())
}

// Heading returns the yaw that is left when the body is tipped level the shortest way. Unlike the
// Euler yaw it does not flip when the nose passes the vertical.
func (r Rotation) Heading() float64 { return WrapAngle(2 * math.Atan2(r.Kmag, r.Real)) }

// Apply turns v by r: from the body frame into the world.
func (r Rotation) Apply(v r3.Vec) r3.Vec {
	w, x, y, z := r.Real, r.Imag, r.Jmag, r.Kmag
	a, b, c := 2*(y*v.Z-z*v.Y), 2*(z*v.X-x*v.Z), 2*(x*v.Y-y*v.X)
	return r3.Vec{X: v.X + w*a + (y*c - z*b), Y: v.Y + w*b + (z*a - x*c), Z: v.Z + w*c + (x*b - y*a)}
}

// Undo turns v by the inverse of r: from the world into the body frame.
func (r Rotation) Undo(v r3.Vec) r3.Vec { return Rotation{-r.Real, r.Imag, r.Jmag, r.Kmag}.Apply(v) }

// Up returns the body's Z axis in the world.
func (r Rotation) Up() r3.Vec {
	return r3.Vec{
		X: 2 * (r.Imag*r.Kmag + r.Real*r.Jmag),
		Y: 2 * (r.Jmag*r.Kmag - r.Real*r.Imag),
		Z: 1 - 2*(r.Imag*r.Imag+r.Jmag*r.Jmag),
	}
}

// Mul returns r·s: r, then s about the axes that r has turned.
func (r Rotation) Mul(s Rotation) Rotation {
	return Rotation(quat.Mul(quat.Number(r), quat.Number(s)))
}

// Turned returns r turned by a rotation vector in its own frame. It also removes rounding error, so it can be
// repeated for ever.
func (r Rotation) Turned(by r3.Vec) Rotation {
	squared := r3.Norm2(by)
	d := fromSmall(by, squared) // which needs no call
	if squared > smallTurn {
		d = FromVector(by)
	}
	w, x, y, z := r.Real, r.Imag, r.Jmag, r.Kmag
	unit := 1.5 - 0.5*((w*w+x*x)+(y*y+z*z))
	w, x, y, z = w*unit, x*unit, y*unit, z*unit
	return Rotation{
		(w*d.Real - x*d.Imag) - (y*d.Jmag + z*d.Kmag), (w*d.Imag + x*d.Real) + (y*d.Kmag - z*d.Jmag),
		(w*d.Jmag - x*d.Kmag) + (y*d.Real + z*d.Imag), (w*d.Kmag + x*d.Jmag) - (y*d.Imag - z*d.Real),
	}
}

// Inverse returns the rotation that undoes r.
func (r Rotation) Inverse() Rotation { return Rotation(quat.Conj(quat.Number(r))) }

// Unit removes the rounding error that repeated products gather.
func (r Rotation) Unit() Rotation {
	return Rotation(quat.Scale(1/math.Sqrt(r.Real*r.Real+r3.Norm2(r.axis())), quat.Number(r)))
}

// Toward returns the rotation a fraction t of the short way from r to s.
func (r Rotation) Toward(s Rotation, t float64) Rotation {
	if r == s {
		return r
	}
	return r.Mul(FromVector(r3.Scale(t, r.Inverse().Mul(s).Vector())))
}

// AngleTo returns the angle of the shortest turn from r to s.
func (r Rotation) AngleTo(s Rotation) float64 { return Length(r.Inverse().Mul(s).Vector()) }

func (r Rotation) axis() r3.Vec { return r3.Vec{X: r.Imag, Y: r.Jmag, Z: r.Kmag} }
