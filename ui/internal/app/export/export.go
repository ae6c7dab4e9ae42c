// Package export is the table of the files that a take or a sequence can become. It feeds the command and the window.
package export

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/video"
)

// Kind is one sort of file.
type Kind struct {
	Name, About, Extension string
	Rate                   float64 // samples a second, unless another is chosen
	Samples                string  // what those are called
	Pictures               bool    // it is drawn as [Options.Look] says
	Camera                 bool    // it holds a camera with the drone and the proportions of [Options.Look]
	Encode                 func(ctx context.Context, r Request, to io.Writer) error
	// Spread writes numbered files to a folder instead. It is nil for a kind that is always one file.
	Spread func(ctx context.Context, r Request, folder string) error
}

// Kinds lists them all.
var Kinds = []Kind{
	{Name: "csv", About: "CSV table", Extension: ".csv", Rate: 60, Samples: "rows", Encode: table((*take.Take).WriteCSV)},
	{
		Name: "skybrush", About: "Skybrush zip", Extension: ".zip", Rate: 4, Samples: "rows",
		Encode: table((*take.Take).WriteSkybrush),
	},
	{Name: "gltf", About: "glTF camera", Extension: ".glb", Rate: 30, Samples: "frames", Camera: true, Encode: encodeGLTF},
	{Name: "usd", About: "USD camera", Extension: ".usda", Rate: 30, Samples: "frames", Camera: true, Encode: encodeUSD},
	{
		Name: "video", About: "video", Extension: ".mp4", Rate: 30, Samples: "frames", Pictures: true,
		Encode: func(ctx context.Context, r Request, to io.Writer) error { return r.video().WriteMP4(ctx, to) },
		Spread: func(ctx context.Context, r Request, folder string) error { return r.video().WriteFrames(ctx, folder) },
	},
}

// HasForm reports whether there is more to choose than a name and a rate.
func (k Kind) HasForm() bool { return k.Pictures || k.Camera }

// Options are what a person chooses. Start from [Kind.Defaults].
type Options struct {
	Rate      float64 // samples a second
	Look      video.Look
	Folder    bool // the path is one for [Kind.Spread]
	WithScene bool // a camera file holds the scene too
}

// Defaults returns the options of a person who chooses none.
func (k Kind) Defaults() Options { return Options{Rate: k.Rate, Look: video.DefaultLook()} }

// Request is all that an export is made from.
type Request struct {
	show.Performance
	Options
	Sources show.Sources // which it must not replace
	Assets  *assets.Library
	Live    bool // this process streams meanwhile
	Report  take.Progress
	Warn    func(sentence string) // is told what is not quite as it was asked for

	extension string // of the file, in lower case; empty for a stream
}

// Write makes the file, or fills the folder. If that fails or is given up, the path is left as it was.
func (k Kind) Write(ctx context.Context, r Request, path string) error {
	if err := r.Sources.CheckTarget(path); err != nil {
		return err
	}
	if r.Folder {
		return k.Spread(ctx, r, path)
	}
	r.extension = strings.ToLower(filepath.Ext(path))
	var failure error // the kind's own, which says more than that the file cannot be written
	err := files.WriteWith(path, func(to io.Writer) error {
		noted := &notingWriter{to: to}
		err := k.Encode(ctx, r, noted)
		if !noted.failed {
			failure = err
		}
		return err
	})
	if failure != nil {
		return failure
	}
	return err
}

// notingWriter remembers whether a write has failed.
type notingWriter struct {
	to     io.Writer
	failed bool
}

func (n *notingWriter) Write(data []byte) (int, error) {
	count, err := n.to.Write(data)
	n.failed = n.failed || err != nil
	return count, err
}

// table makes an encoder of a method of takes.
func table(write func(*take.Take, io.Writer, float64, take.Progress) error) func(context.Context, Request, io.Writer) error {
	return func(_ context.Context, r Request, to io.Writer) error {
		flight, err := r.AsTake()
		if err != nil {
			return err
		}
		return write(flight, to, r.Rate, r.Report)
	}
}

func (r Request) video() video.Video {
	return video.Video{
		Performance: r.Performance, Look: r.Look, Rate: r.Rate, Live: r.Live, Assets: r.Assets, Report: r.Report, Warn: r.Warn,
	}
}
