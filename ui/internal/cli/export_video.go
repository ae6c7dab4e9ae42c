package cli

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/video"
)

// What can be burnt in.
const (
	burnTimecode = "timecode"
	burnShot     = "shot"
)

// videoFlags are those that only a video has.
type videoFlags struct {
	size        numbers
	view, music string
	burnIn      []string
}

func (v *videoFlags) add(set *pflag.FlagSet) {
	v.size = numbers{form: "WxH", separator: "x", count: 2}
	set.Var(&v.size, "resolution", "pixels of a video, or the proportions of a camera file's picture (default 1280x720)")
	set.StringVar(&v.view, "view", string(video.Camera), "`NAME` of where a video is seen from: "+names(video.Views))
	set.StringSliceVar(&v.burnIn, "burn-in", nil, "`WHAT` to write on a video: timecode, shot, or timecode,shot")
	set.StringVar(&v.music, "music", "", "a video's music `FILE` in place of the show's, or none")
}

// look returns what they choose.
func (v *videoFlags) look() (video.Look, error) {
	look := video.DefaultLook()
	look.View = video.View(strings.ToLower(v.view))
	for i, side := range v.size.values {
		if side != math.Round(side) || video.Sides.Check("", side) != nil {
			return look, usagef("--resolution: use whole numbers from %v to %v, like 1920x1080",
				video.Sides.Min, video.Sides.Max)
		}
		look.Size[i] = int(side)
	}
	for i, name := range v.burnIn {
		v.burnIn[i] = strings.ToLower(strings.TrimSpace(name))
		if err := setting.OneOf("--burn-in", v.burnIn[i], []string{burnTimecode, burnShot}); err != nil {
			return look, err
		}
	}
	look.BurnTimecode = slices.Contains(v.burnIn, burnTimecode)
	look.BurnShotName = slices.Contains(v.burnIn, burnShot)
	return look, setting.OneOf("--view", look.View, video.Views)
}

// replaceMusic gives everything in a show the music of the flag, if that was given.
func (v *videoFlags) replaceMusic(set *pflag.FlagSet, s *show.Show) {
	if !set.Changed("music") {
		return
	}
	s.Playback.Music = ""
	if v.music != "" && !strings.EqualFold(v.music, "none") {
		s.Playback.Music = show.FullPath(v.music, "")
	}
	for i := range s.Sequences {
		s.Sequences[i].Music = ""
	}
}

// videoOptions adds the video's flags to some options.
func (e *exporter) videoOptions(cmd *cobra.Command, kind export.Kind, options export.Options) (_ export.Options, err error) {
	if err := refuseFlags(cmd, "drone", "resolution", "view", "burn-in", "shading", "music"); err != nil {
		return options, err
	}
	if options.Folder, err = namesFolder(e.out, kind.Extension); err != nil {
		return options, err
	}
	return e.frameOptions(cmd, options)
}

// namesFolder reports whether --out is a folder rather than a file with an extension. It refuses a name that
// promises another format.
func namesFolder(out, extension string) (bool, error) {
	if out == "" || out == "-" {
		return false, nil
	}
	info, missing := os.Stat(out)
	switch {
	case os.IsPathSeparator(out[len(out)-1]), missing == nil && info.IsDir():
		return true, nil
	case strings.EqualFold(filepath.Ext(out), extension):
		return false, nil
	case missing != nil && filepath.Ext(out) == "":
		return true, nil
	}
	return false, usagef("--out: %s is neither named %s nor a folder. For PNG files, name a folder: %c at its end says so",
		out, extension, filepath.Separator)
}
