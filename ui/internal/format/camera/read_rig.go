package camera

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/ui/internal/format/gltf"
)

// rig is a camera, and the nodes that carry it.
type rig struct {
	name          string
	links         []link  // from the root of the scene down to the camera's own node
	yfov, aspect  float64 // rad, and width over height
	zoom, reshape *channel
	channels      []*channel // all that it has
	fault         error      // of the first pose that was none
}

// link is a node, with the channels that it has.
type link struct {
	gltf.Node
	translation, rotation, scale *channel
}

// rigs returns one for each camera of the file's scene.
func (r *reader) rigs() ([]*rig, error) {
	var chains [][]uint32
	if int64(r.Scene) < int64(len(r.Scenes)) {
		if err := r.findCameras(r.Scenes[r.Scene].Nodes, nil, make([]bool, len(r.Nodes)), &chains); err != nil {
			return nil, err
		}
	}
	r.findDrivers()
	var rigs []*rig
	for _, chain := range chains {
		c, err := r.rigOf(chain)
		if err != nil {
			return nil, err
		}
		if c != nil {
			rigs = append(rigs, c)
		}
	}
	switch {
	case len(chains) == 0:
		return nil, errors.New("has no camera. In Blender's glTF export, tick Cameras under Include")
	case len(rigs) == 0:
		return nil, errors.New("has only orthographic cameras, and a drone's has perspective")
	}
	return rigs, nil
}

// findCameras adds the chain of nodes to each camera among some children of a chain, or below them.
func (r *reader) findCameras(children, chain []uint32, seen []bool, found *[][]uint32) error {
	for _, index := range children {
		switch {
		case int64(index) >= int64(len(r.Nodes)):
			return fmt.Errorf("names the node %d, which it lacks", index)
		case seen[index]:
			return fmt.Errorf("has the node %d in two places, or inside itself", index)
		case len(chain) == maxDepth:
			return fmt.Errorf("has more than the limit of %d levels of nesting", maxDepth)
		}
		seen[index] = true
		longer := append(chain, index)
		if r.Nodes[index].Camera.Given {
			if *found = append(*found, slices.Clone(longer)); len(*found) > maxCameras {
				return fmt.Errorf("has more than the limit of %d cameras", maxCameras)
			}
		}
		if err := r.findCameras(r.Nodes[index].Children, longer, seen, found); err != nil {
			return err
		}
	}
	return nil
}

// rigOf returns that of the camera at the end of a chain, or nil if it has no perspective.
func (r *reader) rigOf(chain []uint32) (*rig, error) {
	node := &r.Nodes[chain[len(chain)-1]]
	c := &rig{name: cmp.Or(node.Name, "Camera")}
	lens := gltf.Item(r.Cameras, node.Camera)
	if lens == nil {
		return nil, fmt.Errorf("names the camera %d, which it lacks", node.Camera.Value)
	}
	if lens.Perspective == nil {
		r.note("The camera %.63q is orthographic, and is left out.", c.name)
		return nil, nil
	}
	c.yfov = lens.Perspective.YFOV
	c.aspect = cmp.Or(lens.Perspective.AspectRatio, sim.Aspect)

	var failure error
	find := func(pointer string, index uint32, width int) *channel {
		found, err := r.channel(fmt.Sprintf(pointer, index), width)
		failure = cmp.Or(failure, err)
		if found != nil {
			c.channels = append(c.channels, found)
		}
		return found
	}
	c.zoom = find("/cameras/%d/perspective/yfov", node.Camera.Value, 1)
	c.reshape = find("/cameras/%d/perspective/aspectRatio", node.Camera.Value, 1)
	for _, index := range chain {
		l := link{
			Node:        r.Nodes[index],
			translation: find("/nodes/%d/translation", index, 3),
			rotation:    find("/nodes/%d/rotation", index, quaternionWidth),
			scale:       find("/nodes/%d/scale", index, 3),
		}
		if l.Matrix != nil && cmp.Or(l.translation, l.rotation, l.scale) != nil {
			return nil, fmt.Errorf("animates the node %d, which has a matrix; glTF does not allow that", index)
		}
		c.links = append(c.links, l)
	}
	return c, failure
}

func (c *rig) moves() bool {
	return slices.ContainsFunc(c.channels, func(keys *channel) bool { return keys.changes })
}

// valueAt returns that of a channel at a time, or else what the file states for all times.
func valueAt(c *channel, seconds float64, stated value) value {
	if c == nil {
		return stated
	}
	return c.at(seconds)
}

func (l *link) at(seconds float64) scene.Transform {
	if l.Matrix != nil {
		return l.Place()
	}
	position := valueAt(l.translation, seconds, pointValue(l.Translation.Vec()))
	rotation := valueAt(l.rotation, seconds, *cmp.Or(l.Rotation, &[4]float64{3: 1}))
	scale := valueAt(l.scale, seconds, pointValue(cmp.Or(l.Scale, &geom.XYZ{1, 1, 1}).Vec()))
	if rotation == (value{}) {
		return scene.Transform{}
	}
	return scene.Placing(position.point(), rotation.rotation().Unit(), scale.point())
}

// at returns the pose at a time, on a level airframe. If the file gives none there, it notes the fault.
func (c *rig) at(seconds float64) sim.Pose {
	const (
		reach = 1e6 // m, which is what a take holds
		focus = 5   // m, as for a table that gives none
	)
	place := gltf.ToWorld()
	for i := range c.links {
		place = place.After(c.links[i].at(seconds))
	}
	yfov := valueAt(c.zoom, seconds, value{c.yfov})[0]
	aspect := valueAt(c.reshape, seconds, value{c.aspect})[0]
	sight := scene.Transform{X: r3.Scale(-1, place.Z), Z: place.Y}
	spread := geom.Length(r3.Cross(sight.X, sight.Z))

	var problem string
	switch {
	case !(0 < spread && spread < math.MaxFloat64):
		problem = "looks nowhere, since a scale or a rotation is zero"
	case !(geom.Length(place.Origin) < reach):
		problem = "is more than 1,000 km away"
	case !(0 < yfov && yfov < math.Pi && aspect > 0):
		problem = fmt.Sprintf("has a yfov of %.4g rad and an aspect ratio of %.4g, which is no lens", yfov, aspect)
	default:
		aim := sight.Attitude()
		return sim.Pose{
			Position: place.Origin, Attitude: geom.FromEuler(0, 0, aim.Heading()), Camera: aim,
			FOV: 2 * math.Atan(aspect*math.Tan(yfov/2)), Focus: focus, Colour: sim.Colour{255, 255, 255},
		}
	}
	if c.fault == nil {
		c.fault = fmt.Errorf("at %.6g s the camera %.63q %s", seconds, c.name, problem)
	}
	return sim.Pose{Attitude: geom.Identity(), Camera: geom.Identity()}
}
