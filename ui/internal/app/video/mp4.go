package video

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/format/audio"
)

// The files of ffmpeg, which works in a temporary folder. So it never sees a name that a person chose, in which
// it might find an option, a protocol or a pattern.
const (
	musicFile = "music.pcm"
	videoFile = "video.mp4"
)

// WriteMP4 has ffmpeg encode the video with its music. It writes nothing until all of it is encoded.
func (v Video) WriteMP4(ctx context.Context, to io.Writer) error {
	if err := CheckFFmpeg(); err != nil {
		return err
	}
	if err := v.Validate(); err != nil {
		return err
	}
	if even := [2]int{v.Size[0] + v.Size[0]%2, v.Size[1] + v.Size[1]%2}; even != v.Size {
		v.Warn(fmt.Sprintf("The video is %dx%d, since players need an even width and height.", even[0], even[1]))
		v.Size = even
	}
	f, err := newFilm(v)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "drone-sim-video-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := v.encode(ctx, f, folder); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	encoded, err := os.Open(filepath.Join(folder, videoFile))
	if err != nil {
		return fmt.Errorf("ffmpeg made no video: %w", err)
	}
	defer encoded.Close()
	_, err = io.Copy(cancellable{ctx, to}, encoded)
	return err
}

func (v Video) encode(ctx context.Context, f *film, folder string) error {
	track, err := v.openMusic(ctx)
	if err != nil {
		return err
	}
	if track != nil {
		if err := f.writeMusic(ctx, track, filepath.Join(folder, musicFile)); err != nil {
			return err
		}
	}
	encoder, err := startFFmpeg(ctx, folder, f.arguments(track))
	if err != nil {
		return err
	}
	if err := f.each(ctx, v.Report, func(picture *image.RGBA) error { return encoder.feed(picture.Pix) }); err != nil {
		encoder.abandon()
		return err
	}
	return encoder.finish()
}

// openMusic returns the samples that the window plays, or nil if there is no music.
func (v Video) openMusic(ctx context.Context) (*audio.Track, error) {
	if v.Music() == "" {
		return nil, nil
	}
	track, err := v.Assets.Track(v.Music(), func(float64) error { return ctx.Err() })
	if err == nil && track.Notice != "" {
		v.Warn(track.Notice)
	}
	return track, err
}

// writeMusic writes exactly the samples that sound while the frames show.
func (f *film) writeMusic(ctx context.Context, track *audio.Track, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	sampleAt := func(frame int) int { return int(math.Round(f.rate.time(frame) * track.Rate())) }
	first := sampleAt(f.first)
	err = track.WritePCM(cancellable{ctx, file}, first, sampleAt(f.first+f.frames)-first)
	return files.Unwritten(path, cmp.Or(err, file.Close()))
}

// arguments returns ffmpeg's, for H.264 and AAC in the forms that every player takes.
func (f *film) arguments(track *audio.Track) []string {
	// Without the matrix, ffmpeg would convert by that of standard definition, whatever the tags say.
	const toBT709 = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p," +
		"setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
	size := fmt.Sprintf("%dx%d", f.look.Size[0], f.look.Size[1])
	args := []string{"-hide_banner", "-loglevel", "error", "-nostdin"}
	args = append(args, "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", f.rate.String())
	args = append(args, "-i", "pipe:0")
	if track != nil {
		args = append(args, "-f", "s16le", "-ar", strconv.Itoa(int(track.Rate())), "-ac", "2", "-i", musicFile)
		args = append(args, "-c:a", "aac", "-b:a", "192k", "-ar", "48000")
	}
	if f.spare > 0 {
		args = append(args, "-threads", strconv.Itoa(max(1, runtime.NumCPU()/4)), "-filter_threads", "1")
	}
	args = append(args, "-vf", toBT709, "-c:v", "libx264", "-preset", "veryfast", "-crf", "18")
	return append(args, "-movflags", "+faststart", videoFile)
}

// cancellable is a writer that fails once a context has ended.
type cancellable struct {
	ctx context.Context
	to  io.Writer
}

func (c cancellable) Write(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.to.Write(data)
}
