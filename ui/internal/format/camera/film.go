// Package camera writes a camera move for 3D programs, as glTF or as USD, and reads the cameras of a glTF file.
package camera

import (
	"fmt"
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/take"
)

// generator names us in a file.
const generator = "drone-sim"

// MaxFrames is the most that a film may have.
const MaxFrames = 900_000

// The distances between which the camera sees, in metres.
const (
	nearest  = 0.05
	farthest = 5000.0
)

// Film is a camera and what stands before it, in the world's frame.
type Film struct {
	Title       string
	Rate        float64 // frames a second. Frame 0 is at time 0
	First, Last int     // frames
	Aspect      float64 // the picture's width over its height
	Camera      take.Motion
	Shots       []Shot
	Groups      []Group
	Report      take.Progress
}

// Shot names the frames from one on.
type Shot struct {
	Name  string `json:"name"`
	Frame int    `json:"frame"`
}

// Group is objects of one sort.
type Group struct {
	Name    string
	Objects []Object
}

// Object is a shape, or only a place, that goes by the position and the attitude of a motion.
type Object struct {
	Name   string
	Motion take.Motion
	Still  bool   // so one pose is enough
	Shape  *Shape // nil for none; objects may share it
	Scale  r3.Vec // of the shape
	Colour sim.Colour
}

// Shape is a surface, which is seen from both sides.
type Shape struct {
	Vertices []r3.Vec
	Corners  []int32 // three vertices for each triangle
}

// lensInBody is the attitude, in our camera's frame, of one that looks along its -Z with its Y up, as in both formats.
var lensInBody = geom.FromEuler(math.Pi/2, 0, -math.Pi/2)

func (f *Film) check() error {
	if frames := f.Last - f.First + 1; frames > MaxFrames {
		return fmt.Errorf("%d frames are past the limit of %d; use a lower frame rate, or trim it", frames, MaxFrames)
	}
	return nil
}

// progress returns a function to call after each object.
func (f *Film) progress() func() error {
	var done, all float64
	for _, group := range f.Groups {
		all += float64(len(group.Objects))
	}
	return func() error {
		done++
		return f.Report(done / all)
	}
}

// Other programs blend from key to key, so a cut gets two keys of its own, close together. They are about half way
// between two frames, where no frame's motion blur reaches, but not exactly, where a frame at twice the rate falls.
// Blender joins keys that are within 0.01 frames.
const (
	cutOut = 0.51 // frames after the last one of the old shot
	cutIn  = 0.53
)

// poses returns those of a motion at each frame, and on each side of each cut, with their times in frames.
func (f *Film) poses(m take.Motion) iter.Seq2[float64, sim.Pose] {
	// beside returns the pose at a time, or a frame's own if that time is in another shot.
	beside := func(own sim.Pose, frame float64) sim.Pose {
		if pose := m.At(frame / f.Rate); pose.Jumps == own.Jumps {
			return pose
		}
		return own
	}
	return func(yield func(float64, sim.Pose) bool) {
		var last sim.Pose
		for frame := f.First; frame <= f.Last; frame++ {
			pose := m.At(float64(frame) / f.Rate)
			if frame > f.First && pose.Jumps != last.Jumps {
				out := float64(frame-1) + cutOut
				in := float64(frame-1) + cutIn
				if !yield(out, beside(last, out)) || !yield(in, beside(pose, in)) {
					return
				}
			}
			if !yield(float64(frame), pose) {
				return
			}
			last = pose
		}
	}
}

// cameraCurves returns a key for every frame. Zoom, the horizontal field of view, has one key if it never changes.
func (f *Film) cameraCurves() (position, rotation, zoom curve) {
	for frame, pose := range f.poses(f.Camera) {
		position.addPoint(frame, pose.Position)
		rotation.addRotation(frame, pose.Camera.Mul(lensInBody))
		zoom = append(zoom, key{frame, value{pose.FOV}})
	}
	if zoom.isSteady(0) {
		zoom = zoom[:1]
	}
	return position, rotation, zoom
}

// objectCurves returns only the keys that are needed, which keeps the file of a fleet small.
func (f *Film) objectCurves(o *Object) (position, rotation curve) {
	const (
		drift = 2e-4 // m along each axis
		twist = 2e-5 // in each part of a quaternion, which is under 0.005° in all
	)
	for frame, pose := range f.poses(o.Motion) {
		position.addPoint(frame, pose.Position)
		rotation.addRotation(frame, pose.Attitude)
		if o.Still {
			break
		}
	}
	return position.thinned(drift), rotation.thinned(twist)
}

// linear returns the amounts of light that a colour on a screen stands for.
func linear(c sim.Colour) (light [3]float64) {
	for i := range c {
		level := float64(c[i]) / math.MaxUint8
		light[i] = geom.Round(scene.DecodeSRGB(level), 5)
	}
	return light
}
