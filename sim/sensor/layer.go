package sensor

import (
	"cmp"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

// LayerKind is what a layer gives its members.
type LayerKind string

// The kinds of layer.
const (
	ColourLayer  LayerKind = "colour"
	GreyLayer    LayerKind = "grey"
	TextureLayer LayerKind = "texture"
)

// Layer describes a named set of labels.
type Layer struct {
	Name    string    `toml:"name"`
	Kind    LayerKind `toml:"kind"`
	Others  bool      `toml:"others" comment:"what is no member is black; if false, it is left out"`
	Members []Member  `toml:"members"`
}

// SetDefaults gives the values of the keys that a file leaves out.
func (l *Layer) SetDefaults() {
	l.Kind = ColourLayer
	l.Others = true
}

// Member labels the bodies that have a tag, or whose whole name matches a regular expression.
// The last that fits counts.
type Member struct {
	Tag     string       `toml:"tag,omitempty"`
	Pattern string       `toml:"pattern,omitempty"`
	Colour  scene.Colour `toml:"colour"`
	Value   float64      `toml:"value,omitempty"`
	Texture string       `toml:"texture,omitempty"`

	AnySpelling bool `toml:"-"` // the pattern may also fit the name's [EngineName]

	pattern *regexp.Regexp
	texture *labelTexture
}

// SetDefaults makes the colour white.
func (m *Member) SetDefaults() { m.Colour = scene.Colour{255, 255, 255} }

func (m *Member) fits(name string, tags []string) bool {
	if m.pattern == nil {
		return slices.Contains(tags, m.Tag)
	}
	return m.pattern.MatchString(name) || m.AnySpelling && m.pattern.MatchString(EngineName(name))
}

// EngineName spells a name as scripts for Unreal expect: the floor is Ground, and _ stands for each character that
// \w does not match.
func EngineName(name string) string {
	if name == scene.FloorName {
		return "Ground"
	}
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, name)
}

// WholeName compiles a regular expression that must match all of a name, in any letter case.
func WholeName(pattern string) (*regexp.Regexp, error) {
	if _, err := regexp.Compile(pattern); err != nil {
		return nil, err
	}
	return regexp.Compile("(?i)^(?:" + pattern + ")$")
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (l Layer) Validate() error {
	return cmp.Or(checkName(l.Name), setting.OneOf("kind", l.Kind, []LayerKind{ColourLayer, GreyLayer, TextureLayer}),
		setting.Each("members", l.Members, 100000, func(m Member) error {
			if (m.Tag == "") == (m.Pattern == "") {
				return setting.Errorf("tag", "give either a tag or a pattern")
			}
			if l.Kind == TextureLayer && m.Texture == "" {
				return setting.Errorf("texture", "name a PNG, JPEG or BMP file")
			}
			_, err := WholeName(m.Pattern)
			return cmp.Or(setting.In("pattern", err), setting.Range{Max: 1}.Check("value", m.Value))
		}))
}

// Annotation is a layer that is ready to use. It never changes.
type Annotation struct {
	Layer
	known sync.Map // each name's member
}

// Open reads the layer's textures. Those of a layer that was open before may grow to 250 million pixels together,
// in which files that are the same count once.
func (l Layer) Open() (*Annotation, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	l.Members = slices.Clone(l.Members)
	textures := texturesOf(l.Members)
	growing := len(textures) > 0 // a stored layer always opens whole
	for i := range l.Members {
		m := &l.Members[i]
		if m.Pattern != "" && m.pattern == nil {
			m.pattern, _ = WholeName(m.Pattern) // it has been checked
		}
		if l.Kind == TextureLayer && m.texture == nil {
			var err error
			if m.texture, err = textures.read(m.Texture, growing); err != nil {
				return nil, err
			}
		}
	}
	return &Annotation{Layer: l}, nil
}

// Member returns what labels a body, or nil.
func (a *Annotation) Member(name string, tags []string) *Member {
	type key struct {
		name string
		tags *string
	}
	k := key{name: name}
	if len(tags) > 0 {
		k.tags = &tags[0]
	}
	if m, known := a.known.Load(k); known {
		return m.(*Member)
	}
	var found *Member
	for i := range a.Members {
		if m := &a.Members[i]; m.fits(name, tags) {
			found = m
		}
	}
	a.known.Store(k, found)
	return found
}

// labeller returns a function that gives the label of a point on a surface. It is for one goroutine.
func (a *Annotation) labeller() func(s scene.Surface, point r3.Vec) scene.Colour {
	var last *scene.Placed
	m := a.Member(scene.FloorName, nil)
	return func(s scene.Surface, point r3.Vec) scene.Colour {
		if s.Body != last && s.Body == nil {
			m = a.Member(scene.FloorName, nil)
		} else if s.Body != last {
			m = a.Member(s.Body.Name, s.Body.Tags)
		}
		last = s.Body
		switch {
		case m == nil:
			return scene.Colour{}
		case a.Kind == ColourLayer:
			return m.Colour
		case a.Kind == GreyLayer:
			return Grey(m.Value)
		}
		return texel(m.texture.picture, s, point)
	}
}

// texel repeats a texture every metre, on whichever side of the body's own box the surface faces most.
func texel(texture image.Image, s scene.Surface, point r3.Vec) scene.Colour {
	normal := s.Normal
	if s.Body != nil {
		point, normal = s.Body.Local(point), r3.Sub(s.Body.Local(r3.Add(point, normal)), s.Body.Local(point))
	}
	u, v := point.X, point.Y
	if x, y, z := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z); x > y && x > z {
		u, v = point.Y, point.Z
	} else if y > z {
		v = point.Z
	}
	size := texture.Bounds()
	at := func(metres float64, pixels int) int {
		return min(pixels-1, int((metres-math.Floor(metres))*float64(pixels)))
	}
	r, g, b, _ := texture.At(size.Min.X+at(u, size.Dx()), size.Min.Y+at(-v, size.Dy())).RGBA()
	return scene.Colour{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8)}
}

// Annotate returns what a camera sees of a layer.
func (m *Moment) Annotate(s *Spec, layer *Annotation) *image.RGBA {
	var p Picture
	p.expose(m.optics(s), func(p *Picture) { p.measure(m.view(s, layer), s.Reach(), p.workers()) })
	label := layer.labeller()
	return p.Paint(func(i int) scene.Colour {
		if surface, ok := p.surface(i); ok {
			return label(surface, p.point(i))
		}
		return scene.Colour{}
	})
}
