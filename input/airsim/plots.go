package airsim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

const (
	maxPlots     = 20000 // points, lines and texts that are shown at once
	maxPlotTexts = 500
	maxPlotText  = 256 // bytes
	briefPlot    = 0.1 // s for which a plot with no duration is shown
)

// board holds the plots that the world has been given.
type board struct {
	sync.Mutex
	plots []sim.Plot
}

// rgba is a colour as a client sends it.
type rgba []float64

func (c rgba) colour() (colour [4]float32, err error) {
	if len(c) != len(colour) {
		return colour, errors.New("a colour needs red, green, blue and opacity, each from 0 to 1")
	}
	for i, part := range c {
		colour[i] = float32(geom.Clamp(part, 0, 1))
	}
	return colour, nil
}

// life is how long a plot is shown.
type life struct {
	seconds    float64
	persistent bool
}

// textLife is that of a text, which has no flag to make it persistent.
func textLife(seconds float64) life { return life{seconds, seconds < 0} }

func (l life) end(now float64) float64 {
	if l.persistent {
		return math.Inf(1)
	}
	if l.seconds <= 0 {
		return now + briefPlot
	}
	return now + l.seconds
}

func (s *server) plotMethods() rpc.Methods {
	return rpc.Methods{
		"simPlotPoints":              s.plotPoints,
		"simPlotLineStrip":           s.plotLineStrip,
		"simPlotLineList":            s.plotLineList,
		"simPlotArrows":              s.plotArrows,
		"simPlotStrings":             s.plotStrings,
		"simPlotTransforms":          s.plotTransforms,
		"simPlotTransformsWithNames": s.plotNamedTransforms,
		"simFlushPersistentMarkers":  s.flushPlots,
		"simSetTraceLine":            s.setTraceLine,
	}
}

// plot shows some plots whose places are from the origin of objects: all of them, or none if they pass a limit.
func (s *server) plot(added []sim.Plot, l life) error {
	s.board.Lock()
	defer s.board.Unlock()
	var now float64
	var origin r3.Vec
	s.world(func(w *sim.World) { now, origin = w.Time(), s.worldOrigin() })
	plots := s.board.without(func(p sim.Plot) bool { return p.Until <= now })
	if len(plots)+len(added) > maxPlots || countTexts(plots)+countTexts(added) > maxPlotTexts {
		return fmt.Errorf("the limit is %d points, lines and texts at once, of which %d texts; "+
			"simFlushPersistentMarkers makes room", maxPlots, maxPlotTexts)
	}
	for _, p := range added {
		p.From = r3.Add(p.From, origin)
		p.To = r3.Add(p.To, origin)
		p.Until = l.end(now)
		plots = append(plots, p) // past the end of what any snapshot holds
	}
	s.board.plots = plots
	s.world(func(w *sim.World) { w.SetPlots(plots) })
	return nil
}

// without returns the plots but for some. It copies them if any must go, since snapshots share them.
func (b *board) without(gone func(sim.Plot) bool) []sim.Plot {
	if !slices.ContainsFunc(b.plots, gone) {
		return b.plots
	}
	return slices.DeleteFunc(slices.Clone(b.plots), gone)
}

func countTexts(plots []sim.Plot) (count int) {
	for i := range plots {
		if plots[i].Kind == sim.PlotText {
			count++
		}
	}
	return count
}

// dropTimedPlots is for a reset, which takes away the time that they are measured by.
func (s *server) dropTimedPlots() {
	s.board.Lock()
	defer s.board.Unlock()
	s.board.plots = s.board.without(func(p sim.Plot) bool { return !math.IsInf(p.Until, 1) })
	s.world(func(w *sim.World) { w.SetPlots(s.board.plots) })
}

func (s *server) flushPlots(context.Context) error {
	s.board.Lock()
	defer s.board.Unlock()
	s.board.plots = nil
	s.world(func(w *sim.World) {
		w.SetPlots(nil)
		w.EraseTraces()
	})
	return nil
}

// plotEach shows a plot in a style from each of some points to its partner among others.
func (s *server) plotEach(style sim.Plot, from, to []vector, c rgba, l life) (err error) {
	if style.Colour, err = c.colour(); err != nil {
		return err
	}
	if len(from) != len(to) {
		return fmt.Errorf("there are %d starts and %d ends", len(from), len(to))
	}
	plots := make([]sim.Plot, min(len(from), maxPlots+1))
	for i := range plots {
		plots[i] = style
		plots[i].From = ned.World(r3.Vec(from[i]))
		plots[i].To = ned.World(r3.Vec(to[i]))
	}
	return s.plot(plots, l)
}

func lineStyle(thickness float64) sim.Plot {
	return sim.Plot{Kind: sim.PlotLine, Size: thickness * centimetre}
}

func (s *server) plotPoints(_ context.Context, points []vector, c rgba, size, seconds float64, persistent bool) error {
	return s.plotEach(sim.Plot{Kind: sim.PlotPoint, Size: size}, points, points, c, life{seconds, persistent})
}

func (s *server) plotLineStrip(
	_ context.Context, points []vector, c rgba, thickness, seconds float64, persistent bool,
) error {
	if len(points) == 0 {
		return nil
	}
	return s.plotEach(lineStyle(thickness), points[:len(points)-1], points[1:], c, life{seconds, persistent})
}

func (s *server) plotLineList(
	_ context.Context, points []vector, c rgba, thickness, seconds float64, persistent bool,
) error {
	var ends [2][]vector
	for i, p := range points {
		ends[i%2] = append(ends[i%2], p)
	}
	return s.plotEach(lineStyle(thickness), ends[0], ends[1], c, life{seconds, persistent})
}

// plotArrows takes the size of a head as Unreal does: as the square of its length.
func (s *server) plotArrows(
	_ context.Context, from, to []vector, c rgba, thickness, size, seconds float64, persistent bool,
) error {
	style := lineStyle(thickness)
	style.Head = math.Sqrt(max(size, 1)) * centimetre
	return s.plotEach(style, from, to, c, life{seconds, persistent})
}

func (s *server) plotStrings(
	_ context.Context, texts []string, at []vector, scale float64, c rgba, seconds float64,
) error {
	plots, err := textPlots(texts, at, scale, c)
	if err != nil {
		return err
	}
	return s.plot(plots, textLife(seconds))
}

func textPlots(texts []string, at []vector, scale float64, c rgba) ([]sim.Plot, error) {
	colour, err := c.colour()
	if err != nil {
		return nil, err
	}
	if len(texts) != len(at) {
		return nil, fmt.Errorf("there are %d texts and %d places", len(texts), len(at))
	}
	plots := make([]sim.Plot, min(len(texts), maxPlotTexts+1))
	for i := range plots {
		if len(texts[i]) > maxPlotText {
			return nil, fmt.Errorf("a text is longer than the limit of %d bytes", maxPlotText)
		}
		oneLine := strings.Join(strings.Fields(strings.ToValidUTF8(texts[i], "\uFFFD")), " ")
		plots[i] = sim.Plot{Kind: sim.PlotText, From: ned.World(r3.Vec(at[i])), Colour: colour, Size: scale}
		plots[i].Text = oneLine
	}
	return plots, nil
}

// axisPlots returns Unreal's three lines for each pose: red forward, green to the right, and blue up.
func axisPlots(poses []pose, scale, thickness float64) (plots []sim.Plot) {
	colours := [...][4]float32{{1, 0, 0, 1}, {0, 1, 0, 1}, {0.1, 0.3, 1, 1}}
	for _, p := range poses[:min(len(poses), maxPlots)] {
		at := p.over(sensor.Pose{Attitude: onBody}, r3.Vec{})
		for i, axis := range [...]r3.Vec{{X: 1}, {Y: -1}, {Z: 1}} {
			line := lineStyle(thickness)
			line.From = at.Position
			line.To = geom.Along(at.Position, at.Attitude.Apply(axis), scale*centimetre)
			line.Colour = colours[i]
			plots = append(plots, line)
		}
	}
	return plots
}

// positionsOf refuses a pose with none, such as that of an object that is not known.
func positionsOf(poses []pose) (positions []vector, err error) {
	for _, p := range poses {
		if p.Position == nil || !(geom.Length(r3.Vec(*p.Position)) <= math.MaxFloat32) {
			return nil, errors.New("a pose has no position")
		}
		positions = append(positions, *p.Position)
	}
	return positions, nil
}

func (s *server) plotTransforms(
	_ context.Context, poses []pose, scale, thickness, seconds float64, persistent bool,
) error {
	if _, err := positionsOf(poses); err != nil {
		return err
	}
	return s.plot(axisPlots(poses, scale, thickness), life{seconds, persistent})
}

func (s *server) plotNamedTransforms(
	_ context.Context, poses []pose, names []string, scale, thickness, textScale float64, c rgba, seconds float64,
) error {
	positions, err := positionsOf(poses)
	if err != nil {
		return err
	}
	texts, err := textPlots(names, positions, textScale, c)
	if err != nil {
		return err
	}
	return s.plot(append(axisPlots(poses, scale, thickness), texts...), textLife(seconds))
}

// beginTrace gives a vehicle the purple line that it has until a client chooses another.
func beginTrace(d *sim.Drone) { d.Trace([4]float32{0.66, 0.1, 0.9, 1}, 3*centimetre) }

// setTraceLine also begins the line, which in AirSim takes a setting or a key.
func (s *server) setTraceLine(_ context.Context, c rgba, thickness float64, vehicle string) error {
	colour, err := c.colour()
	if err != nil {
		return err
	}
	return s.act(vehicle, func(v visit) error {
		v.drone.Trace(colour, thickness*centimetre)
		return nil
	})
}
