package shade

import (
	"math/bits"

	"drone-sim/sim/scene"
)

// lighting is what is known of a point before its texture is read: it shows the texel times scale, plus extra.
type lighting struct {
	scale, extra vec
	u, v         float32 // where it is on the texture
	changing     bool    // it is at the edge of a shadow or of a beam, or near the horizon
}

func (a *lighting) plain() vec { return a.scale.add(a.extra) }

func (a *lighting) textured(t *scene.Texture, blur float32) vec {
	return a.scale.times(lightOf(t.At(a.u, a.v, blur))).add(a.extra)
}

// differs reports whether the eye would see a straight blend to other lighting as wrong.
func (a *lighting) differs(b *lighting) bool {
	const noticed, dark = 0.25, 0.01
	levelA, levelB := a.plain(), b.plain()
	change := levelA.sub(levelB)
	allowed := noticed*(levelA.sum()+levelB.sum())/4 + dark
	return change.dot(change) > allowed*allowed/3
}

// receiver gathers the light on one point.
type receiver struct {
	point, toEye   vec
	normal, flat   vec // the second is that of its triangle
	polish         float32
	matt, sparkles vec
	broad          bool // a shadow's edge may be near on its surface
	onEdge         bool // of a shadow or a beam
}

// take adds light that comes from a unit direction, at a cosine to the normal.
func (r *receiver) take(colour, from vec, cosine float32) {
	r.matt = r.matt.along(colour, cosine)
	if r.polish == 0 {
		return
	}
	half := from.add(r.toEye)
	facing := half.dot(r.normal)
	off := 1 + r.polish*(1-facing*facing/(half.dot(half)+1e-9))
	r.sparkles = r.sparkles.along(colour, cosine/(off*off))
}

// through returns the share of a light that a shadow lets pass.
func (r *receiver) through(s *shadow) float32 {
	share := s.passes(r.point, r.flat)
	r.onEdge = r.onEdge || r.broad || 0 < share && share < 1
	return share
}

// light works out what shows along a ray, on a patch at a nearness.
func (f *frame) light(p *patch, ray vec, nearness float32, lights lightSet, into *lighting) {
	const (
		horizon = 0.01 // the nearness within which the floor is close to that
		matt    = 0.2  // the gloss below which no highlight shows
	)
	length := root(ray.dot(ray))
	if nearness <= f.farthest {
		*into = lighting{extra: f.sky.seen(ray.scaled(1 / length)), changing: nearness > -horizon}
		return
	}
	depth := 1 / nearness
	var r receiver
	r.point = ray.scaled(depth)
	r.toEye = ray.scaled(-1 / length)
	r.flat = p.normal
	r.broad = p.broad
	r.normal = p.normal
	if p.gloss >= matt {
		r.polish = 120 * p.gloss * p.gloss
	}
	if p.smooth {
		r.normal = vec{p.normals[0].at(r.point), p.normals[1].at(r.point), p.normals[2].at(r.point)}.unit()
	}
	var c coat
	coated := f.coated(p)
	if coated {
		c = f.coatAt(&r, depth)
		r.polish = lerp(r.polish*c.bare, 120, c.mirror)
	}
	r.matt = f.sky.ambient(r.normal, r.toEye).add(grey(p.glow))
	f.takeSun(&r)
	for set := uint64(lights & p.lights); set != 0; set &= set - 1 {
		f.lights[bits.TrailingZeros64(set)].shine(&r)
	}
	clearness := f.sky.clearness(depth * length)
	sheen := 0.1*p.gloss + 0.006*r.polish
	into.scale = r.matt.times(p.colour).scaled(clearness)
	into.extra = f.sky.air.toward(r.sparkles.scaled(sheen), clearness)
	if coated {
		f.lightCoated(&c, &r, clearness, into)
	}
	into.changing = r.onEdge || nearness < horizon
	if p.texture != nil {
		into.u = p.u.at(r.point)
		into.v = p.v.at(r.point)
	}
}

func (f *frame) takeSun(r *receiver) {
	cosine := r.normal.dot(f.sky.toSun)
	if cosine <= 0 || f.sky.sun.x == 0 {
		return
	}
	share := float32(1)
	for _, s := range &f.sunShadows {
		if s != nil && share > 0 {
			share *= r.through(s)
		}
	}
	r.take(f.sky.sun.scaled(share), f.sky.toSun, cosine)
}

func (l *light) shine(r *receiver) {
	const softening = 0.2 // m², so that what touches a light is not endlessly bright
	const narrow = 0.9    // the cosine of the half angle within which a beam's edge is sharp
	to := l.apex.sub(r.point)
	squared, ahead := to.dot(to), -to.dot(l.axis)
	if spot := l.rim > 0; spot && (ahead < l.behind || ahead*ahead < l.rim*l.rim*squared) {
		return
	}
	facing, left := to.dot(r.normal), 1-squared*l.perReach
	if facing <= 0 || left <= 0 {
		return
	}
	per := 1 / root(squared)
	inside := eased((ahead*per - l.rim) * l.sharpness)
	r.onEdge = r.onEdge || inside < 1 && l.rim > narrow
	share := inside * left * left / (squared + softening)
	if l.shadow != nil && share*facing*per*l.strength.sum() > faintest {
		share *= r.through(l.shadow)
	}
	if share > 0 {
		r.take(l.strength.scaled(share), to.scaled(per), facing*per)
	}
}
