package sensor

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/shade"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

// Shading is how a camera makes its colours.
type Shading string

// The shadings. No shading means [Lit].
const (
	Lit  Shading = "lit"  // lights, shadows, textures and smooth edges
	Flat Shading = "flat" // one tone for each triangle, which is several times as quick
)

// Shadings returns every shading.
func Shadings() []Shading { return []Shading{Lit, Flat} }

// Framing is a picture for a person to look at.
type Framing struct {
	Lens    scene.Lens
	Drone   int // the one that carries the camera and is left out, from 1; 0 for none
	Shading Shading
	Spare   int // cores to leave to others; one always works
	// Cutaway leaves out the walls, the roof and the tall scenery on the sides of the stage that the lens is outside.
	Cutaway bool
}

// Film is [Moment.Shoot] for the colour alone, through any lens. The picture's depths and IDs mean nothing afterwards.
func (m *Moment) Film(f Framing, p *Picture) {
	carrier := Spec{Kind: Camera, Drone: f.Drone}
	view, workers := m.view(&carrier, nil), max(share.Cores()-f.Spare, 1)
	if f.Cutaway {
		cutAway(view, m.Bounds, f.Lens.Position)
	}
	p.frame(f.Lens)
	if f.Shading == Flat {
		p.measure(view, carrier.Reach(), workers)
	} else {
		m.light(view, carrier.Reach(), workers, p)
	}
}

// frame gives the picture a pinhole lens, and an image of its size.
func (p *Picture) frame(lens scene.Lens) {
	p.Lens = lens
	p.bent.used = false
	if size := image.Rect(0, 0, p.Width, p.Height); p.Colour == nil || p.Colour.Rect != size {
		p.Colour = image.NewRGBA(size)
	}
}

func (m *Moment) light(view *scene.Instant, reach float64, workers int, p *Picture) {
	subject := shade.Subject{
		Scene: m.Scene, Seen: view, Time: m.SceneTime(), Lens: p.Lens, Reach: reach,
		Sources: append(m.spots(), m.headlamps()...),
	}
	p.renderer.Draw(subject, workers, p.Colour)
}

// spots returns the light of each follow spot, which is as bright on its target however far that is.
func (m *Moment) spots() (sources []shade.Source) {
	const onTarget, narrowest, widest = 2.5, 0.02, 2.4 // the last two in rad
	if m.beams == nil {
		return nil
	}
	for _, b := range *m.beams {
		along := r3.Sub(b.To, b.From)
		throw := geom.Length(along)
		if throw < 0.01 {
			continue
		}
		light := scene.Light{
			Intensity: onTarget * throw * throw / 100,
			Angle:     geom.Clamp(2*math.Atan(b.Width/2/throw), narrowest, widest),
		}
		warmWhite := scene.Colour{255, 244, 228}
		spot := shade.Source{Light: light, Colour: warmWhite, From: b.From, Along: r3.Unit(along), Moves: true}
		sources = append(sources, spot)
	}
	return sources
}
