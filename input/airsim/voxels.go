package airsim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

const (
	maxVoxels   = 1 << 26
	finestVoxel = 0.001 // m
	voxelTime   = time.Minute
)

// cell is a place in a grid, counted north, east and up.
type cell [3]int

// grid tells which of some cubes hold anything solid.
type grid struct {
	size  cell
	first r3.Vec  // the centre of the first cell, in the world
	width float64 // m of a cell
	full  []bool  // north runs fastest, then up, then east
}

func (s *server) voxelMethods() rpc.Methods {
	return rpc.Methods{"simCreateVoxelGrid": s.createVoxelGrid}
}

func (s *server) createVoxelGrid(
	ctx context.Context, centre vector, x, y, z, width float64, file string,
) (bool, error) {
	path, err := s.inFolder(file)
	if err != nil {
		return false, err
	}
	if !strings.EqualFold(filepath.Ext(path), ".binvox") { // so that no other kind of file is replaced
		return false, errors.New("the file's name must end in .binvox")
	}
	var m *sensor.Moment
	middle := ned.World(r3.Vec(centre))
	s.world(func(w *sim.World) {
		m = s.moment(w)
		middle = r3.Add(middle, s.worldOrigin())
	})
	g, err := newGrid(middle, [3]float64{x, y, z}, width)
	if err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, voxelTime, errors.New("the grid takes over a minute; use fewer cells"))
	defer cancel()
	g.addSurfaces(ctx, m.Snapshot)
	g.addInsides(ctx, m.Snapshot)
	if err = context.Cause(ctx); err == nil {
		err = writeWhole(s.Folder, path, g.binvox(x, y, z))
	}
	return err == nil, err
}

// newGrid returns an empty grid with some lengths north, east and up. As in AirSim, one cell is centred on its middle.
func newGrid(middle r3.Vec, lengths [3]float64, width float64) (*grid, error) {
	if width < finestVoxel || width > slices.Min(lengths[:]) {
		return nil, fmt.Errorf("the resolution must be from %g m to the shortest side", finestVoxel)
	}
	if max(r3.Norm(middle), slices.Max(lengths[:])) > farthest {
		return nil, errors.New("the grid must be within 1000 km")
	}
	g := &grid{width: width}
	total := 1.0
	for axis, length := range lengths {
		count := math.Floor(length / width * (1 + 1e-7)) // the C++ client's 0.1 is a little more than that
		g.size[axis] = int(count)
		total *= count
	}
	if total > maxVoxels {
		return nil, fmt.Errorf("the grid has %.4g cells, and the limit is %d", total, maxVoxels)
	}
	g.first = r3.Sub(middle, g.centre(cell{g.size[0] / 2, g.size[1] / 2, g.size[2] / 2}))
	g.full = make([]bool, int(total))
	return g, nil
}

func (c cell) vec() r3.Vec { return r3.Vec{X: float64(c[0]), Y: float64(c[1]), Z: float64(c[2])} }

func (g *grid) centre(c cell) r3.Vec { return geom.Along(g.first, eastFirst(c.vec()), g.width) }

// local returns a point of the world in cells, whose centres are at whole numbers.
func (g *grid) local(p r3.Vec) r3.Vec { return eastFirst(r3.Scale(1/g.width, r3.Sub(p, g.first))) }

func (g *grid) at(c cell) *bool { return &g.full[c[0]+g.size[0]*(c[2]+g.size[2]*c[1])] }

// addSurfaces fills each cell that a triangle of a solid body touches.
func (g *grid) addSurfaces(ctx context.Context, now *sim.Snapshot) {
	whole := block{end: g.size}
	for b := range now.Scene.At(now.SceneTime(), now.Bounds.Min.Z, nil).Bodies() {
		if whole.apart(axes[:], g.local(b.Bounds.Min), g.local(b.Bounds.Max)) {
			continue
		}
		vertices, indices := b.Buffers(now.SceneTime())
		for corners := range slices.Chunk(indices, 3) {
			if ctx.Err() != nil {
				return
			}
			a, b, c := vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]
			t := newTriangle(g.local(a), g.local(b), g.local(c))
			g.addTriangle(&t, whole)
		}
	}
}

// addTriangle halves a block until it has found the cells that a triangle touches.
func (g *grid) addTriangle(t *triangle, b block) {
	if b.apart(t.axes[:], t.corners[:]...) {
		return
	}
	longest := 0
	for axis := range b.end {
		if b.end[axis]-b.first[axis] > b.end[longest]-b.first[longest] {
			longest = axis
		}
	}
	half := (b.end[longest] - b.first[longest]) / 2
	if half == 0 {
		*g.at(b.first) = true
		return
	}
	low, high := b, b
	low.end[longest] = b.first[longest] + half
	high.first[longest] = low.end[longest]
	g.addTriangle(t, low)
	g.addTriangle(t, high)
}

// addInsides fills the ground, and what lies inside boxes and cylinders. No surface crosses a run of empty cells, so
// its first cell answers for all.
func (g *grid) addInsides(ctx context.Context, now *sim.Snapshot) {
	inside := false
	found := func(*scene.Body) { inside = true }
	for row := 0; row < g.size[1]*g.size[2] && ctx.Err() == nil; row++ {
		known := false
		for north := range g.size[0] {
			c := cell{north, row / g.size[2], row % g.size[2]}
			if *g.at(c) {
				known = false
				continue
			}
			if !known {
				p := g.centre(c)
				inside = p.Z-touching*g.width <= now.Bounds.Min.Z
				now.Scene.Pierced(scene.Passage{From: p, To: p, Start: now.SceneTime(), End: now.SceneTime()}, found)
				known = true
			}
			*g.at(c) = inside
		}
	}
}

// binvox returns its file, with the header that Cosys-AirSim gives a grid of some lengths.
func (g *grid) binvox(x, y, z float64) []byte {
	file := fmt.Appendf(nil, "#binvox 1\ndim %d %d %d\ntranslate %g %g %g\nscale %g\ndata\n",
		g.size[0], g.size[2], g.size[1], -x/2, -y/2, -z/2, x)
	for rest := g.full; len(rest) > 0; {
		run := rest[:min(len(rest), math.MaxUint8)]
		if other := slices.Index(run, !run[0]); other >= 0 {
			run = run[:other]
		}
		var value byte
		if run[0] {
			value = 1
		}
		file = append(file, value, byte(len(run)))
		rest = rest[len(run):]
	}
	return file
}
