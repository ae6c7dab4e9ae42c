package capture

import (
	"cmp"
	"fmt"
	"path"
	"runtime"
	"slices"
	"sync"

	"drone-sim/sim/sensor"
)

// output is one of a frame's files.
type output struct {
	kind, extension string
	content         func() []byte
}

// file returns the name of one of a frame's files, as the index has it.
func (c *channel) file(kind string, frame int, extension string) string {
	return path.Join(c.folder, kind, fmt.Sprintf("%06d.%s", frame, extension))
}

func (c *Capture) shoot(ch *channel, m *sensor.Moment) error {
	if err := c.writeFlow(ch, m); err != nil {
		return err
	}
	p := &ch.picture
	m.Shoot(&ch.Spec, p)
	c.bag.picture(&ch.Spec, m, p)
	outputs := []output{
		{"rgb", "png", func() []byte { return encodePNG(p.Colour) }},
		{"segmentation", "png", func() []byte { return encodePNG(p.Segmentation()) }},
		{"normals", "png", func() []byte { return encodePNG(p.Normals()) }},
		{"depth", "pfm", func() []byte { return encodePFM(p.Depth, p.Width, c.options.TopFirst) }},
		{"range", "pfm", func() []byte { return encodePFM(p.Ranges(), p.Width, c.options.TopFirst) }},
	}
	for _, layer := range c.layers {
		annotated := func() []byte { return encodePNG(m.Annotate(&ch.Spec, layer)) }
		outputs = append(outputs, output{"layer-" + layer.Name, "png", annotated})
	}
	frame := newFrame(ch, sensor.Pose{Position: p.Position, Attitude: p.Attitude})
	frame.Intrinsics = new(intrinsicsOf(&p.Lens))
	if !c.options.Labels {
		return c.writeFrame(ch, frame, outputs)
	}
	var shown labels
	labelled := func() []byte {
		shown = labelsOf(m, &ch.Spec, p)
		return encodeJSON(shown)
	}
	outputs = slices.Insert(outputs, 0, output{"labels", "json", labelled}) // first, since it may take the longest
	if err := c.writeFrame(ch, frame, outputs); err != nil {
		return err
	}
	return c.coco.add(frame.Files["rgb"], p, shown.Objects)
}

// writeFlow adds to a camera's last frame, while its picture is still there, how that has moved by a moment.
func (c *Capture) writeFlow(ch *channel, m *sensor.Moment) error {
	if !c.options.Flow || len(ch.entry.Frames) == 0 {
		return nil
	}
	last, p := ch.entry.Frames[len(ch.entry.Frames)-1], &ch.picture
	name := ch.file("flow", last.Number, "flo")
	if err := appendFile(c.path(name), encodeFLO(p.Flow(m, &ch.Spec), p.Width)); err != nil {
		return err
	}
	last.Files["flow"] = name
	return nil
}

func (c *Capture) sweep(ch *channel, m *sensor.Moment) error {
	var layer *sensor.Annotation
	if i := slices.IndexFunc(c.layers, func(l *sensor.Annotation) bool { return l.Name == ch.Layer }); i >= 0 {
		layer = c.layers[i]
	}
	m.Sweep(&ch.Spec, layer, &ch.scan)
	c.bag.scan(&ch.Spec, m, &ch.scan)
	points := output{"points", "ply", func() []byte { return encodePLY(&ch.scan) }}
	return c.writeFrame(ch, newFrame(ch, ch.scan.Pose), []output{points})
}

// writeFrame makes and writes a frame's files, and lists the frame if it is whole. Only a few are made at the same
// time, since each layer needs the memory of a picture.
func (c *Capture) writeFrame(ch *channel, frame frame, outputs []output) error {
	var writers sync.WaitGroup
	turns := make(chan struct{}, 4+runtime.GOMAXPROCS(0))
	failures := make([]error, len(outputs))
	for i, o := range outputs {
		name := ch.file(o.kind, ch.next, o.extension)
		frame.Files[o.kind] = name
		turns <- struct{}{}
		writers.Go(func() {
			failures[i] = appendFile(c.path(name), o.content())
			<-turns
		})
	}
	writers.Wait()
	if err := cmp.Or(failures...); err != nil {
		return err
	}
	ch.entry.Frames = append(ch.entry.Frames, frame)
	return nil
}
