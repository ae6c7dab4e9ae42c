package panel

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"

	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/video"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/browser"
	"drone-sim/ui/internal/gui/widget"
)

// describeExports offers each kind of file for the take or the sequence that is loaded.
func describeExports(f *widget.Form, c *Context) {
	f.Heading("Export")
	for _, kind := range export.Kinds {
		if f.Push("Export a " + kind.About + "…") {
			c.Export(kind)
		}
	}
}

// Export asks where to write the loaded take or sequence. If the kind has a form, it opens that first.
func (c *Context) Export(kind export.Kind) {
	if !kind.HasForm() {
		c.browseExport(kind, kind.Defaults())
		return
	}
	if c.exports == nil {
		c.exports = map[string]*Export{}
	}
	if c.exports[kind.Name] == nil {
		c.exports[kind.Name] = NewExport(kind)
	}
	form := c.exports[kind.Name]
	if c.lastExport != nil {
		form.options.Rate = c.lastExport.options.Rate // files of one move must agree, frame for frame
	}
	c.lastExport = form
	if kind.Pictures {
		form.findFFmpeg(c)
	}
	c.Open(form)
}

func (c *Context) browseExport(kind export.Kind, options export.Options) {
	name := text.FileName(c.Transport.Title())
	request := browser.Request{
		Title: "Export a " + kind.About, Verb: "Export", Save: true, Extensions: []string{kind.Extension},
		Folder: c.TakesFolder(), Name: name + kind.Extension,
		Chosen: func(path string) { c.Report(c.Transport.Export(kind, options, path)) },
	}
	if path := cmp.Or(c.Transport.LoadedPath(), c.Document.Path()); path != "" {
		request.Folder = filepath.Dir(path)
	}
	if options.Folder {
		request.Title = "Name a new folder for the frames"
		request.Name = name + " frames"
		request.Extensions = nil
	}
	c.Browse(request)
}

// Export is the form of a kind of file that has pictures or a camera.
type Export struct {
	kind     export.Kind
	options  export.Options
	guide    Frame // that the size last took its shape from
	noFFmpeg error
}

// NewExport returns the form of a kind, with its usual options.
func NewExport(kind export.Kind) *Export { return &Export{kind: kind, options: kind.Defaults()} }

// Title names the panel.
func (e *Export) Title() string { return "Export a " + e.kind.About }

// findFFmpeg looks in the background, since the PATH may lead to a slow disk.
func (e *Export) findFFmpeg(c *Context) {
	type finding struct{ lack error }
	look := func(*job.Job) (finding, error) { return finding{video.CheckFFmpeg()}, nil }
	job.Start(&c.Jobs, "", look, func(found finding) error {
		e.noFFmpeg = found.lack
		return nil
	})
}

// pictureSize is pixels across and down.
type pictureSize [2]int

func (s pictureSize) String() string { return fmt.Sprintf("%d×%d", s[0], s[1]) }

var (
	usualSizes = []pictureSize{{960, 540}, {1280, 720}, {1920, 1080}, {3840, 2160}, {1920, 804}, {1080, 1080}, {1080, 1920}}
	usualRates = []float64{23.976, 24, 25, 29.97, 30, 50, 59.94, 60}
)

// fits reports whether it has a guide's shape, as nearly as even sides allow.
func (s pictureSize) fits(guide Frame) bool {
	return math.Abs(float64(s[0])/float64(s[1])/guide.Aspect-1) < 0.005
}

// followGuide gives the size the shape of a frame guide that is newly chosen.
func (e *Export) followGuide(guide Frame) {
	if guide == e.guide {
		return
	}
	e.guide = guide
	size := &e.options.Look.Size
	for _, choice := range append([]pictureSize{*size, e.kind.Defaults().Look.Size}, usualSizes...) {
		if choice.fits(guide) {
			*size = choice
			return
		}
	}
}

func (e *Export) describe(f *widget.Form, c *Context) {
	if e.kind.Pictures {
		e.followGuide(c.Display.Guides.Frame)
	}
	p, err := c.Transport.Performance()
	if err != nil {
		f.Note("Open a take in Edit, Takes, or a sequence with keys in Edit, Shots. It can then be exported here.")
		return
	}
	if e.kind.Camera {
		e.describeCamera(f, c, p)
		return
	}
	describePerformance(f, p)
	e.describeLook(f, p)
	f.Heading("File")
	if e.noFFmpeg != nil {
		f.Warning(text.Sentence(e.noFFmpeg.Error()))
	} else if f.Push("Export an MP4…") {
		c.browseExport(e.kind, e.options)
	}
	if f.Push("Export numbered PNG files…") {
		options := e.options
		options.Folder = true
		c.browseExport(e.kind, options)
	}
	f.Note("You can fly and play while it is made.")
}

func describePerformance(f *widget.Form, p show.Performance) {
	start, end := p.Span()
	music := "no music"
	if p.Music() != "" {
		music = filepath.Base(p.Music())
	}
	f.Note("%s · %s · %s", p.Title, text.Clock(end-start), music)
}

func (e *Export) describeLook(f *widget.Form, p show.Performance) {
	look := &e.options.Look
	f.Heading("Picture")
	widget.Choice(f, "View", &look.View, video.Views)
	e.describeDrone(f, p)
	shading := cmp.Or(look.Shading, p.Show.Shading, sensor.Lit)
	if widget.Choice(f, "Shading", &shading, sensor.Shadings()) {
		look.Shading = shading
	}
	e.describeFrames(f)
	f.Heading("Burn in")
	f.Toggle("Timecode", &look.BurnTimecode)
	f.Toggle("Shot's name", &look.BurnShotName)
}

// describeDrone asks whose camera it is, if there is a choice.
func (e *Export) describeDrone(f *widget.Form, p show.Performance) {
	look := &e.options.Look
	if look.Drone > p.Drones() {
		look.Drone = 0
	}
	if drone := cmp.Or(look.Drone, p.Lead()); look.View == video.Camera && p.Drones() > 1 {
		if widget.Field(f, "Drone", &drone, setting.Range{Min: 1, Max: float64(p.Drones())}) {
			look.Drone = drone
		}
	}
}

func (e *Export) describeFrames(f *widget.Form) {
	size := &e.options.Look.Size
	widget.Fields(f, "Size", size[:], video.Sides)
	widget.Choice(f, "", (*pictureSize)(size), usualSizes)
	widget.Field(f, "Frame rate", &e.options.Rate, video.Rates)
	widget.Choice(f, "", &e.options.Rate, usualRates)
}

// describeCamera is the whole form of a camera file.
func (e *Export) describeCamera(f *widget.Form, c *Context, p show.Performance) {
	start, end := p.Span()
	f.Note("%s · %s", p.Title, text.Clock(end-start))
	f.Heading("Camera")
	e.describeDrone(f, p)
	e.describeFrames(f)
	f.Note("Give the other program this frame rate, and a picture of these proportions, before you import the file.")
	f.Toggle("With the scene", &e.options.WithScene)
	if f.Push("Export a " + e.kind.Extension + " file…") {
		c.browseExport(e.kind, e.options)
	}
}
