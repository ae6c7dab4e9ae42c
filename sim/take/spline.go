package take

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// terms is the number of coefficients in one span. The curve of least snap is of degree 7.
const terms = 8

// spline is a polynomial for each span and axis, in the share of that span which has gone.
type spline struct {
	spans        []float64  // s
	coefficients *mat.Dense // terms rows for each span, and a column for each axis
}

// basis returns a derivative of each power of a share, in a span of some seconds.
func basis(share float64, derivative int, seconds float64) (row [terms]float64) {
	for power := derivative; power < terms; power++ {
		row[power] = math.Pow(share, float64(power-derivative))
		for i := range derivative {
			row[power] *= float64(power-i) / seconds
		}
	}
	return row
}

// fitSpline finds the curve through the knots, from rest to rest, with the least squared snap. It is
// the one whose first six derivatives are continuous.
func fitSpline(knots []knot, spans []float64) (spline, error) {
	size, row := terms*len(spans), 0
	system, targets := mat.NewDense(size, size, nil), mat.NewDense(size, routeAxes, nil)
	put := func(span int, weights [terms]float64, sign float64) {
		floats.AddScaled(system.RawRowView(row)[terms*span:][:terms], sign, weights[:])
	}
	for i := range spans {
		for end := range 2 {
			put(i, basis(float64(end), 0, 1), 1)
			targets.SetRow(row, knots[i+end][:])
			row++
		}
		for derivative := 1; derivative <= 6 && i > 0; derivative, row = derivative+1, row+1 {
			unit := min(spans[i-1], spans[i]) // keeps every row near 1 in size
			put(i-1, basis(1, derivative, spans[i-1]/unit), 1)
			put(i, basis(0, derivative, spans[i]/unit), -1)
		}
	}
	for derivative := 1; derivative <= 3; derivative++ {
		put(0, basis(0, derivative, 1), 1)
		row++
		put(len(spans)-1, basis(1, derivative, 1), 1)
		row++
	}
	s := spline{spans, new(mat.Dense)}
	if s.coefficients.Solve(system, targets) != nil {
		return s, errors.New("the times between the waypoints differ too much for one smooth path")
	}
	return s, nil
}

func (s spline) length() float64 { return floats.Sum(s.spans) }

// stretch multiplies every time, which leaves the shape as it is.
func (s spline) stretch(factor float64) { floats.Scale(factor, s.spans) }

// at returns a derivative at a time. Past the end it stays there.
func (s spline) at(seconds float64, derivative int) (k knot) {
	span := 0
	for ; span < len(s.spans)-1 && seconds > s.spans[span]; span++ {
		seconds -= s.spans[span]
	}
	for power, weight := range basis(min(1, seconds/s.spans[span]), derivative, s.spans[span]) {
		floats.AddScaled(k[:], weight, s.coefficients.RawRowView(terms*span+power))
	}
	return k
}
